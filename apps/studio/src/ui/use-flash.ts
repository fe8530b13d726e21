import { type RefObject, useEffect, useRef } from "react";

const FLASH_MS = 700;

/** A row that is scrolled into sight later than this after its change does not flash. */
const LATEST_START_MS = 200;

/**
 * Flashes the rows with these keys, once for each new set. The list's children are its rendered rows, in the order
 * of `renderedKeys`. A change from before the list was mounted is not shown.
 */
export function useFlash<Key>(
  list: RefObject<HTMLElement | null>,
  renderedKeys: readonly Key[],
  changed: ReadonlySet<Key> | undefined,
): void {
  const flash = useRef({ changed, until: 0, started: new Set<Key>() });
  useEffect(() => {
    const now = performance.now();
    if (flash.current.changed !== changed)
      flash.current = { changed, until: now + LATEST_START_MS, started: new Set() };
    const { until, started } = flash.current;
    if (!changed?.size || now > until || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    for (const [index, key] of renderedKeys.entries()) {
      if (!changed.has(key) || started.has(key)) continue;
      started.add(key);
      list.current?.children[index]?.animate([{ backgroundColor: "var(--flash)", offset: 0 }], {
        id: "flash",
        duration: FLASH_MS,
        easing: "ease-out",
      });
    }
  });
}
