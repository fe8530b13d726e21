import type { FrameRange, Guid, MeasureName } from "@dreamscope/core";
import type { Series } from "@dreamscope/recording";
import type { LogKey } from "../../worker/log-numbers";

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

/** Draws a further, dashed line in every plot. */
export interface PlotOverlay {
  /** A hook. It gives the same line until it changes, and undefined for none. */
  readonly lineIn: (window: PlotWindow) => OverlayLine | undefined;
}
