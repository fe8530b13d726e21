import { useMemo, useState } from "react";

/** A row that keeps changing stays lit, and is not painted again for that. */
const LIT_MS = 500;

type Key = string | number;

/** Flashes a row's element if the row has just changed, and has not flashed for that change yet. */
export type Flash = (key: Key, row: Element | undefined) => void;

/** The change that lit each row last. */
const litBy = new WeakMap<Element, ReadonlySet<Key>>();

function flashOf(changed: ReadonlySet<Key>): Flash {
  const until = performance.now() + LIT_MS;
  const lit = new Map<Key, Element>();
  const release = (): void => {
    for (const row of lit.values()) if (litBy.get(row) === changed) row.removeAttribute("data-flash");
  };
  return (key, row) => {
    if (!row || !changed.has(key) || lit.has(key) || performance.now() > until) return;
    if (lit.size === 0) setTimeout(release, LIT_MS);
    lit.set(key, row);
    litBy.set(row, changed);
    row.setAttribute("data-flash", "");
  };
}

/**
 * For a list's `flash`, given the keys of the rows that changed last. Each new set flashes once. A change from before
 * the caller was mounted does not flash, nor does a row that is scrolled into sight afterwards.
 */
export function useFlash(changed: ReadonlySet<Key>): Flash | undefined {
  const [atMount] = useState(changed);
  return useMemo(
    () => (changed === atMount || changed.size === 0 ? undefined : flashOf(changed)),
    [changed, atMount],
  );
}
