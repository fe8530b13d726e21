import { useMemo, useState } from "react";

/** How long a lone change keeps its row lit. A row that keeps changing stays lit, and is not painted again for that. */
const LIT_MS = 500;

type Key = string | number;

/** Flashes a row's element if the row has just changed, and has not flashed for that change yet. */
export type Flash = (key: Key, row: Element | undefined) => void;

/** The lit rows of one list. They go out together, on one timer, since each going out costs a paint. */
class LitRows {
  private readonly litAt = new Map<Element, number>();

  light(row: Element, now: number): void {
    if (this.litAt.size === 0) setTimeout(() => this.release(), LIT_MS);
    if (!this.litAt.has(row)) row.setAttribute("data-flash", "");
    this.litAt.set(row, now);
  }

  private release(): void {
    const now = performance.now();
    for (const [row, at] of this.litAt) {
      if (now - at < LIT_MS / 2) continue;
      row.removeAttribute("data-flash");
      this.litAt.delete(row);
    }
    if (this.litAt.size > 0) setTimeout(() => this.release(), LIT_MS);
  }
}

function flashOf(changed: ReadonlySet<Key>, rows: LitRows): Flash {
  const until = performance.now() + LIT_MS;
  const flashed = new Set<Key>();
  return (key, row) => {
    if (!row || !changed.has(key) || flashed.has(key)) return;
    flashed.add(key);
    const now = performance.now();
    if (now <= until) rows.light(row, now);
  };
}

/**
 * For a list's `flash`, given the keys of the rows that changed last. Each new set flashes once. A change from before
 * the caller was mounted does not flash, nor does a row that is scrolled into sight afterwards.
 */
export function useFlash(changed: ReadonlySet<Key>): Flash | undefined {
  const [atMount] = useState(changed);
  const [rows] = useState(() => new LitRows());
  return useMemo(
    () => (changed === atMount || changed.size === 0 ? undefined : flashOf(changed, rows)),
    [changed, atMount, rows],
  );
}
