import { type Guid, MEASURES, type MeasureName } from "@dreamscope/core";
import type { ReactElement } from "react";
import { usePacedAsk } from "../../../bindings/use-paced-ask";
import type { Readout } from "../hover";
import { frameAtX, xOf } from "../scale";
import { bandOf, boundsOf, readingAt } from "../series/line";
import { describeReading } from "../series/readings";
import { type Threshold, useThresholds } from "../series/thresholds";
import type { Curve } from "../service";
import { type LaneCanvas, Painting, Track, useScale } from "../Track";
import styles from "../timeline.module.css";
import { LANE_HEIGHT } from "./ticks";

const PADDING = 3.5;

function paintCurve(
  { pen, scale, height, setColour }: LaneCanvas,
  curve: Curve,
  thresholds: readonly Threshold[],
): void {
  const [low, high] = boundsOf([curve], thresholds) ?? [0, 1];
  const yOf = (value: number): number =>
    height - PADDING - ((value - low) / (high - low)) * (height - 2 * PADDING);
  setColour("warn", 0.8);
  pen.setLineDash([3, 3]);
  for (const { value } of thresholds.filter((each) => each.value >= low && each.value <= high)) {
    pen.moveTo(0, Math.floor(yOf(value)) + 0.5);
    pen.lineTo(scale.width, Math.floor(yOf(value)) + 0.5);
  }
  pen.stroke();
  pen.setLineDash([]);
  pen.beginPath();
  const [frames, highs, lows] = bandOf(curve);
  const point = (index: number, edge: typeof highs): [number, number] => [
    xOf(scale, frames[index] as number),
    yOf(edge[index] as number),
  ];
  let first = 0;
  for (let end = 0; end <= frames.length; end++) {
    if (typeof highs[end] === "number") continue;
    if (end > first) pen.moveTo(...point(first, lows));
    for (let index = first; index < end; index++) pen.lineTo(...point(index, highs));
    for (let index = end - 1; index >= first; index--) pen.lineTo(...point(index, lows));
    first = end + 1;
  }
  setColour("accent", 0.3);
  pen.fill();
  setColour("accent");
  pen.lineJoin = "round";
  pen.stroke();
}

export function SeriesLane({ guid, measure }: { guid: Guid; measure: MeasureName }): ReactElement {
  const scale = useScale();
  const { from, to, width } = scale;
  const { data, error } = usePacedAsk("series", [guid, measure, { from, to }, width]);
  const thresholds = useThresholds(guid, measure);
  const { label, unit } = MEASURES[measure];
  function probe(x: number): Readout {
    const reading = data && readingAt(data, frameAtX(scale, x));
    const lines = [`${label}: ${describeReading(reading, unit)}`, ...thresholds.map((each) => each.label)];
    return { range: reading, lines };
  }
  return (
    <Track probe={probe} error={error} pending={!data}>
      <Painting height={LANE_HEIGHT} paint={(lane) => data && paintCurve(lane, data, thresholds)} />
      {data && !boundsOf([data], []) && <span className={`muted ${styles.note}`}>not recorded here</span>}
    </Track>
  );
}
