import { createContext, use, useLayoutEffect } from "react";

/** Adds to the number of the palette's sources that are still searching. */
export const SearchCountContext = createContext<(change: number) => void>(() => undefined);

/** A source says whether more results may come. Until none does, the palette will not say that nothing matches. */
export function useSearching(isSearching: boolean): void {
  const count = use(SearchCountContext);
  useLayoutEffect(() => {
    if (!isSearching) return;
    count(1);
    return () => count(-1);
  }, [isSearching, count]);
}
