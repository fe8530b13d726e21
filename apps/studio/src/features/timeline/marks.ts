import type { Guid } from "@dreamscope/core";
import type { ComponentType } from "react";
import type { BehaviorSubject } from "rxjs";
import type { OpenRecording } from "../../model/recordings";

export interface Mark {
  readonly frame: number;
  /** How many of the frame's events to apply on going there; all by default. */
  readonly event?: number;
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

/** A row of marks above the lanes. */
export interface MarkRow {
  readonly label: string;
  /** In any order. A row with no marks is left out. */
  readonly marks$: BehaviorSubject<readonly Mark[]>;
}

/** A row above the lanes that draws itself. These and the rows of marks are sorted together, by `order`. */
export interface TimelineLane {
  readonly label: string;
  /** Renders a `Track`, and reads its frames with `useScale`. */
  readonly Component: ComponentType;
  readonly appliesTo?: (recording: OpenRecording) => boolean;
  /** A button beside the label, which plots the lane's numbers. */
  readonly action?: { readonly title: string; readonly run: () => void };
}
