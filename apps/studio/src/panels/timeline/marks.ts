import type { Guid } from "@dreamscope/core";
import { useDivergenceMarks } from "../compare/go-to-divergence";
import { useFindingMarks } from "../findings/finding-marks";
import { useNoteMarks } from "../notes/marks";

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
  /** A hook. Give the same array until the marks change, in any order. A row with no marks is left out. */
  readonly useMarks: () => readonly Mark[];
}

/** The rows of marks that other parts of the studio put above the timeline's lanes. */
export const MARK_ROWS: readonly MarkRow[] = [
  { label: "Findings", useMarks: useFindingMarks },
  { label: "Divergences", useMarks: useDivergenceMarks },
  { label: "Notes", useMarks: useNoteMarks },
];
