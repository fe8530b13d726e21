import { useEffect, useState } from "react";
import { type BehaviorSubject, skip } from "rxjs";

/** How long a lone change keeps its row lit. A row that keeps changing stays lit, and is not painted again for that. */
const LIT_MS = 500;

type Key = string | number;

/** Lights the rows of one list as they change, whether or not the list renders for that. */
export class Flash {
  private rows: ReadonlyMap<Key, Element | undefined> = new Map();
  private changed: ReadonlySet<Key> = new Set();
  private changedAt = 0;
  /** When the change came that each lit row shows. */
  private readonly litFor = new Map<Element, number>();

  /** The rows that are rendered. One that a change has only just brought flashes for it. */
  showRows(rows: ReadonlyMap<Key, Element | undefined>): void {
    this.rows = rows;
    if (performance.now() - this.changedAt < LIT_MS) this.light();
  }

  showChange(changed: ReadonlySet<Key>): void {
    this.changed = changed;
    this.changedAt = performance.now();
    this.light();
  }

  private light(): void {
    for (const [key, row] of this.rows) {
      if (!row || !this.changed.has(key)) continue;
      if (this.litFor.size === 0) setTimeout(() => this.release(), LIT_MS);
      if (!this.litFor.has(row)) row.setAttribute("data-flash", "");
      this.litFor.set(row, this.changedAt);
    }
  }

  /** Rows go out together, on one timer, since each going out costs a paint. */
  private release(): void {
    const now = performance.now();
    for (const [row, at] of this.litFor) {
      if (now - at < LIT_MS / 2) continue;
      row.removeAttribute("data-flash");
      this.litFor.delete(row);
    }
    if (this.litFor.size > 0) setTimeout(() => this.release(), LIT_MS);
  }
}

/**
 * For a list's `flash`, given a subject that names the rows of each change. A change from before the caller was
 * mounted does not flash, nor does a row that is scrolled into sight later.
 */
export function useFlash<Change extends { readonly committed: ReadonlySet<Key> }>(
  changes$: BehaviorSubject<Change>,
): Flash {
  const [flash] = useState(() => new Flash());
  useEffect(() => {
    const following = changes$.pipe(skip(1)).subscribe(({ committed }) => flash.showChange(committed));
    return () => following.unsubscribe();
  }, [changes$, flash]);
  return flash;
}
