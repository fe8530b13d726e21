import { BehaviorSubject } from "rxjs";

export interface Hover {
  /** CSS pixels from the scene's top left. */
  readonly x: number;
  readonly y: number;
  readonly lines: readonly string[];
}

/** What the pointer rests on. */
export const hover$ = new BehaviorSubject<Hover | null>(null);

/** The measurement, or what it still needs. */
export const measurement$ = new BehaviorSubject<string | undefined>(undefined);

/** What the picture leaves out, or why it is empty. */
export const caption$ = new BehaviorSubject("");
