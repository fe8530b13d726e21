import type { FrameRange } from "@dreamscope/core";
import type { OpenRecording } from "../../model/recordings";
import type { Studio } from "../../model/studio";
import type { Curve } from "../timeline/service";
import type { EventField } from "./plots-csv";

/** A number that is about the whole session, and no entity. */
export interface SessionPlot {
  /** Links name the plot by this. */
  readonly measure: string;
  readonly title: string;
  readonly unit: string;
  /** The heading under which it is offered. */
  readonly group: string;
  /** Whether it is offered while there is no plot. */
  readonly suggested?: boolean;
  /** Where an export reads it. */
  readonly field: EventField;
  readonly appliesTo: (recording: OpenRecording) => boolean;
  /** A hook. */
  readonly curveIn: (range: FrameRange, buckets: number) => { curve?: Curve; error: Error | null };
}

export const sessionPlotNamed = (studio: Studio, measure: string): SessionPlot | undefined =>
  studio.contributions.all("sessionPlots").find((each) => each.measure === measure);

export const sessionPlotsFor = (studio: Studio, recording: OpenRecording): SessionPlot[] =>
  studio.contributions.all("sessionPlots").filter(({ appliesTo }) => appliesTo(recording));
