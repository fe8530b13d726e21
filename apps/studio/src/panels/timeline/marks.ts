import type { Guid } from "@dreamscope/core";
import type { BehaviorSubject } from "rxjs";
import { latestOf } from "../../engine/use-value";
import { divergenceMarks$ } from "../compare/go-to-divergence";
import { findingMarks$ } from "../findings/finding-marks";
import { noteMarks$ } from "../notes/marks";

export interface Mark {
  readonly frame: number;
  /** The last frame, for a mark that covers a range. */
  readonly to?: number;
  /** Each tone has its own shape as well as its colour. */
  readonly tone: "bad" | "warn" | "accent" | "muted";
  /** Shown on hover, and beside the mark where there is room. */
  readonly text: string;
  readonly guid?: Guid;
  readonly item?: Guid;
  /** What a click does; without it, a click goes to the frame and selects `item`, else the entity `guid`. */
  readonly run?: () => void;
}

export interface MarkRow {
  readonly label: string;
  /** In any order. A row with no marks is left out. */
  readonly marks$: BehaviorSubject<readonly Mark[]>;
}

/** The rows of marks that other parts of the studio put above the timeline's lanes. */
export const MARK_ROWS: readonly MarkRow[] = [
  { label: "Findings", marks$: latestOf<readonly Mark[]>(findingMarks$, []) },
  { label: "Divergences", marks$: latestOf<readonly Mark[]>(divergenceMarks$, []) },
  { label: "Notes", marks$: latestOf<readonly Mark[]>(noteMarks$, []) },
];
