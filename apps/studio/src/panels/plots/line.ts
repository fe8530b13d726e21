import type { FrameRange } from "@dreamscope/core";
import type { Curve } from "../../worker/services/plots";
import type { Threshold } from "./thresholds";

/** The bounds of a value over some frames. NaN is unknown. */
export interface Reading extends FrameRange {
  readonly min: number;
  readonly max: number;
}

/** Keeps the two ends of a bucket apart from its neighbours', since a plot's frames must rise. */
const INSET = 0.01;

function bucketAt({ frames, lastFrames, min, max, end }: Curve, index: number): Reading {
  const to = lastFrames?.[index] ?? (frames[index + 1] ?? end + 1) - 1;
  return { from: frames[index] as number, to, min: min[index] as number, max: max[index] as number };
}

/** The bucket that holds the frame or, of log lines, the last one up to it. */
export function readingAt(curve: Curve, frame: number): Reading | undefined {
  const index = curve.frames.findLastIndex((first) => first <= frame);
  return index < 0 || frame > curve.end ? undefined : bucketAt(curve, index);
}

/** A line through both bounds of every bucket, so that no spike is lost. It breaks at each null. */
export function lineOf(curve: Curve): [frames: number[], values: (number | null)[]] {
  const frames: number[] = [];
  const values: (number | null)[] = [];
  const reach = curve.lastFrames ? INSET : 0.5 - INSET;
  for (let index = 0; index < curve.frames.length; index++) {
    const { from, to, min, max } = bucketAt(curve, index);
    const before = values.at(-1) ?? min;
    frames.push(from - reach, to + reach);
    if (!Number.isFinite(min + max)) values.push(null, null);
    else if (Math.abs(before - min) <= Math.abs(before - max)) values.push(min, max);
    else values.push(max, min);
  }
  return [frames, values];
}

/** A threshold further from the values than this many times their spread would flatten the line. */
const THRESHOLD_REACH = 1.5;

/** The values that an axis must span; undefined when none is known. */
export function boundsOf(
  curves: readonly Curve[],
  thresholds: readonly Threshold[],
): [low: number, high: number] | undefined {
  const known = curves.flatMap(({ min, max }) => [...min, ...max]).filter(Number.isFinite);
  if (known.length === 0) return undefined;
  const [least, most] = [known.reduce((a, b) => Math.min(a, b)), known.reduce((a, b) => Math.max(a, b))];
  const reach = least === most ? Infinity : (most - least) * THRESHOLD_REACH;
  const near = thresholds
    .map(({ value }) => value)
    .filter((each) => each >= least - reach && each <= most + reach);
  const [low, high] = [Math.min(least, ...near), Math.max(most, ...near)];
  const room = Math.max(1, Math.abs(low) / 1000);
  return low < high ? [low, high] : [low === 0 ? 0 : low - room, high + room];
}
