import { queryOptions, type UnusedSkipTokenOptions } from "@tanstack/react-query";
import type { RunInfo, ServiceName } from "../worker/protocol";
import { isCancellation, type ServiceArgs, type ServiceResult, type WorkerClient } from "./worker-client";

/** A question to the worker as a TanStack query. The key starts with the handle, by which a closed run's are dropped. */
export function workerQuery<Name extends ServiceName>(
  worker: WorkerClient,
  { handle, revision }: Pick<RunInfo, "handle" | "revision">,
  name: Name,
  args: ServiceArgs<Name> | null,
): UnusedSkipTokenOptions<ServiceResult<Name>> {
  return queryOptions<ServiceResult<Name>>({
    queryKey: [handle, revision, name, args],
    queryFn: () => worker.ask({ handle }, name, ...(args as ServiceArgs<Name>)),
    enabled: args !== null,
  });
}

/** A question that gave way to another is asked again if it is watched once more, as after typing a letter and deleting it. */
export const AGAIN_IF_CANCELLED = {
  retry: (failures: number, error: Error): boolean => isCancellation(error) && failures < 3,
  retryDelay: 0,
};
