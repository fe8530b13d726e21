import { useMemo, useState } from "react";

const FLASH_MS = 700;

type Key = string | number;

/** Flashes a row's element if the row has just changed, and has not flashed for that change yet. */
export type Flash = (key: Key, row: Element | undefined) => void;

/**
 * For a list's `flash`, given the keys of the rows that changed last. Each new set flashes once. A change from before
 * the caller was mounted does not flash, nor does a row that is scrolled into sight afterwards.
 */
export function useFlash(changed: ReadonlySet<Key>): Flash | undefined {
  const [atMount] = useState(changed);
  return useMemo(() => {
    if (changed === atMount || changed.size === 0) return undefined;
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return undefined;
    const until = performance.now() + FLASH_MS;
    const started = new Set<Key>();
    return (key, row) => {
      if (!changed.has(key) || started.has(key) || performance.now() > until) return;
      started.add(key);
      row?.animate([{ backgroundColor: "var(--flash)", offset: 0 }], {
        duration: FLASH_MS,
        easing: "ease-out",
      });
    };
  }, [changed, atMount]);
}
