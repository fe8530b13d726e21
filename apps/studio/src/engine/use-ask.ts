import { QueryClient, type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { ServiceName } from "../worker/services";
import { useSession } from "./session";
import { ask, type ServiceArgs, type ServiceResult } from "./worker";

export const queryClient = new QueryClient({
  defaultOptions: {
    // The worker answers with or without a network, and an answer about a revision never goes stale.
    queries: {
      networkMode: "always",
      staleTime: Infinity,
      gcTime: 20_000,
      retry: false,
      structuralSharing: false,
    },
  },
});

/**
 * Asks a worker service about the open recording, and again when it has grown. With null arguments nothing
 * is asked. While a new answer is on its way the last one stays, marked by `isPlaceholderData`.
 */
export function useAsk<Name extends ServiceName>(
  name: Name,
  args: ServiceArgs<Name> | null,
  heldRevision?: number,
): UseQueryResult<ServiceResult<Name>> {
  const { handle, revision } = useSession();
  return useQuery<ServiceResult<Name>>({
    queryKey: [handle, heldRevision ?? revision, name, args],
    queryFn: () => ask({ handle }, name, ...(args as ServiceArgs<Name>)),
    enabled: args !== null,
    placeholderData: (last, query) =>
      (args !== null && query?.queryKey[0] === handle ? last : undefined) as never,
  });
}
