import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { ServiceArgs, ServiceResult } from "../model/worker-client";
import { AGAIN_IF_CANCELLED, workerQuery } from "../model/worker-query";
import type { ServiceName } from "../worker/protocol";
import { useRecording, useStudio } from "./use-studio";

/**
 * Asks a worker service about the open recording, and again when it has grown. With null arguments nothing
 * is asked. While a new answer is on its way the last one stays, marked by `isPlaceholderData`.
 */
export function useAsk<Name extends ServiceName>(
  name: Name,
  args: ServiceArgs<Name> | null,
  heldRevision?: number,
): UseQueryResult<ServiceResult<Name>> {
  const studio = useStudio();
  const { handle, revision } = useRecording();
  return useQuery<ServiceResult<Name>>({
    ...workerQuery(studio.worker, { handle, revision: heldRevision ?? revision }, name, args),
    ...AGAIN_IF_CANCELLED,
    placeholderData: (last, query) =>
      (args !== null && query?.queryKey[0] === handle ? last : undefined) as never,
  });
}
