import type { Feature } from "../../model/feature";
import { timelineCommands } from "./commands";
import type { MarkRow, TimelineLane } from "./marks";
import { Timeline } from "./Timeline";

export { describeFrames, type Readout } from "./hover";
export { drawShape } from "./lanes/draw-shape";
export { LANE_HEIGHT } from "./lanes/ticks";
export type { Mark } from "./marks";
export { bucketOf, frameAtX, xOf } from "./scale";
export { distanceMeasureOf } from "./series/distance-measure";
export { bandOf, boundsOf, isCoarse, readingAt } from "./series/line";
export { MeasureValue } from "./series/MeasureValue";
export { describeReading } from "./series/readings";
export { type Threshold, useThresholds } from "./series/thresholds";
export { TimeAxis } from "./TimeAxis";
export { type LaneCanvas, Painting, Track, useScale } from "./Track";
export { shownRange, useShownRange } from "./zoom";

/** The lanes over time. */
export const timelineFeature: Feature = (studio) => ({
  panels: [{ id: "timeline", title: "Timeline", area: "bottom", order: 10, Content: Timeline }],
  commands: [{ heading: "Timeline", commands: timelineCommands(studio), order: 30 }],
});

declare module "../../model/contributions" {
  interface ContributionPoints {
    timelineLanes: TimelineLane;
    timelineMarks: MarkRow;
  }
}
