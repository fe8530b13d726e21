import type { UseQueryResult } from "@tanstack/react-query";
import { useState } from "react";
import { useSession } from "../../engine/session";
import { useAsk } from "../../engine/use-ask";
import type { ServiceArgs, ServiceResult } from "../../engine/worker";
import type { ServiceName } from "../../worker/services";

/**
 * As `useAsk`, but a running question finishes and only the newest follows it. Neither a zoom nor a recording
 * that grows faster than it can be drawn then piles up work.
 */
export function usePacedAsk<Name extends ServiceName>(
  name: Name,
  args: ServiceArgs<Name> | null,
): UseQueryResult<ServiceResult<Name>> {
  const wanted = { args, revision: useSession().revision };
  const [asked, setAsked] = useState(wanted);
  const query = useAsk(name, asked.args, asked.revision);
  if (!query.isFetching && JSON.stringify(wanted) !== JSON.stringify(asked)) setAsked(wanted);
  return query;
}
