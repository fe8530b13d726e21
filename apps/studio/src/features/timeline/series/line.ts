import type { FrameRange } from "@dreamscope/core";
import type { Curve } from "../service";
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

type Edge = (number | null)[];

/**
 * The upper and lower edge of a band that holds every value, so that no spike is lost and no shape is made up.
 * Where a value is exact they are one line. They break at each null.
 */
export function bandOf(curve: Curve): [frames: number[], highs: Edge, lows: Edge] {
  const [frames, highs, lows]: [number[], Edge, Edge] = [[], [], []];
  const reach = curve.lastFrames ? INSET : 0.5 - INSET;
  for (let index = 0; index < curve.frames.length; index++) {
    const { from, to, min, max } = bucketAt(curve, index);
    const [high, low] = Number.isFinite(min + max) ? [max, min] : [null, null];
    frames.push(from - reach, to + reach);
    highs.push(high, high);
    lows.push(low, low);
  }
  return [frames, highs, lows];
}

/** A measure has one value a frame, so a frame with two bounds has them from a summary. */
export const isCoarse = (curve: Curve): boolean =>
  !curve.lastFrames &&
  curve.frames.some((_, index) => {
    const { from, to, min, max } = bucketAt(curve, index);
    return from === to && min < max;
  });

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
