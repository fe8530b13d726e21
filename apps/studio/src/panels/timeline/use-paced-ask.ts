import type { UseQueryResult } from "@tanstack/react-query";
import { useState } from "react";
import { useAsk } from "../../engine/use-ask";
import type { ServiceArgs, ServiceResult } from "../../engine/worker";
import type { ServiceName } from "../../worker/services";

/** As `useAsk`, but a running question finishes and only the newest follows it, so a zoom queues no work. */
export function usePacedAsk<Name extends ServiceName>(
  name: Name,
  args: ServiceArgs<Name> | null,
): UseQueryResult<ServiceResult<Name>> {
  const [asked, setAsked] = useState(args);
  const query = useAsk(name, asked);
  if (!query.isFetching && JSON.stringify(args) !== JSON.stringify(asked)) setAsked(args);
  return query;
}
