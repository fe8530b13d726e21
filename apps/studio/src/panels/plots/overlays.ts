import type { FrameRange, Guid, MeasureName } from "@dreamscope/core";
import type { Series } from "@dreamscope/recording";
import type { LogKey } from "../../worker/log-numbers";
import { useLineOfB } from "../compare/plot-overlay";

/** What a plot shows of the open recording. */
export interface PlotWindow {
  /** Absent for the log lines of any entity. */
  readonly guid?: Guid;
  readonly measure: MeasureName | LogKey;
  readonly range: FrameRange;
  readonly buckets: number;
}

export interface OverlayLine {
  /** Names the line in the legend, such as "B". */
  readonly label: string;
  /** Its `frames` are those of the open recording, in rising order. They need not be the plot's own. */
  readonly series: Series;
}

/** A hook. Give the same line until it changes, and undefined for none. */
type PlotOverlay = (window: PlotWindow) => OverlayLine | undefined;

/** Each draws a further, dashed line in every plot. */
export const PLOT_OVERLAYS: readonly PlotOverlay[] = [useLineOfB];
