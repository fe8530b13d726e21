import { LibraryClient } from "@dreamscope/workbench";
import { queryOptions } from "@tanstack/react-query";
import { servedFact } from "../../model/served";

export const HAS_TOKEN = servedFact("library") === "guarded";

export const library = new LibraryClient(location.origin + location.pathname.replace(/[^/]*$/, ""));

/** What this browser may do. */
export const ABOUT = queryOptions({
  queryKey: ["library", "about"],
  queryFn: () => library.about(),
  gcTime: Infinity,
  staleTime: 0,
});
