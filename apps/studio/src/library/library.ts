import { LibraryClient } from "@dreamscope/workbench";
import { queryOptions } from "@tanstack/react-query";
import { servedFact } from "../live/served";

/** Whether a library sent this page. It answers no other. */
export const IN_LIBRARY = servedFact("library") !== undefined;
export const HAS_TOKEN = servedFact("library") === "guarded";

export const library = new LibraryClient(location.origin + location.pathname.replace(/[^/]*$/, ""));

/** What this browser may do. */
export const ABOUT = queryOptions({
  queryKey: ["library", "about"],
  queryFn: () => library.about(),
  gcTime: Infinity,
  staleTime: 0,
});
