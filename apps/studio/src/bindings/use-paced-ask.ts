import type { UseQueryResult } from "@tanstack/react-query";
import { useState } from "react";
import type { ServiceArgs, ServiceResult } from "../model/worker-client";
import type { ServiceName } from "../worker/protocol";
import { useAsk } from "./use-ask";
import { useRecording } from "./use-studio";

/**
 * As `useAsk`, but a running question finishes and only the newest follows it. Neither a zoom nor a recording
 * that grows faster than it can be drawn then piles up work.
 */
export function usePacedAsk<Name extends ServiceName>(
  name: Name,
  args: ServiceArgs<Name> | null,
): UseQueryResult<ServiceResult<Name>> {
  const wanted = { args, revision: useRecording().revision };
  const [asked, setAsked] = useState(wanted);
  const query = useAsk(name, asked.args, asked.revision);
  if (!query.isFetching && JSON.stringify(wanted) !== JSON.stringify(asked)) setAsked(wanted);
  return query;
}
