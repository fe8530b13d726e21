import type { FrameRange } from "@dreamscope/core";

/** Lays a range of frames across `width` pixels. A frame is a cell, and `xOf` gives its middle. */
export interface Scale extends FrameRange {
  readonly width: number;
}

const FEWEST_FRAMES = 8;

export const clamp = (value: number, least: number, most: number): number =>
  Math.max(Math.min(value, most), least);

export const lengthOf = ({ from, to }: FrameRange): number => to - from + 1;

export const holds = ({ from, to }: FrameRange, frame: number): boolean => frame >= from && frame <= to;

export const xOf = (scale: Scale, frame: number): number =>
  ((frame + 0.5 - scale.from) / lengthOf(scale)) * scale.width;

export const frameAtX = (scale: Scale, x: number): number =>
  clamp(scale.from + Math.floor((x / scale.width) * lengthOf(scale)), scale.from, scale.to);

/** The pixels that a range covers, cut to the scale; undefined when it is out of sight. */
export function extentOf(scale: Scale, range: FrameRange): { left: number; width: number } | undefined {
  const [from, to] = [Math.max(range.from, scale.from), Math.min(range.to, scale.to)];
  if (from > to) return undefined;
  const left = xOf(scale, from - 0.5);
  return { left, width: Math.max(xOf(scale, to + 0.5) - left, 1) };
}

/** The frames of one of `count` equal parts of a range, as a recording's summaries cut it. */
export function bucketOf(range: FrameRange, count: number, index: number): FrameRange {
  const start = (bucket: number): number => range.from + Math.ceil((bucket * lengthOf(range)) / count);
  return { from: start(index), to: start(index + 1) - 1 };
}

/** `length` frames from `from`, moved and cut to lie within `whole`. */
export function placed(from: number, length: number, whole: FrameRange): FrameRange {
  const kept = Math.min(Math.max(Math.round(length), FEWEST_FRAMES), lengthOf(whole));
  const start = clamp(Math.round(from), whole.from, whole.to - kept + 1);
  return { from: start, to: start + kept - 1 };
}

/** `factor` times as many frames, with `anchor` staying where it is on screen. */
export function zoomed(range: FrameRange, factor: number, anchor: number, whole: FrameRange): FrameRange {
  const before = lengthOf(range);
  // Rounding away from the present length lets a trackpad's small steps count on a short range.
  const length = Math.max((factor > 1 ? Math.ceil : Math.floor)(before * factor), FEWEST_FRAMES);
  return placed(anchor + 0.5 - ((anchor + 0.5 - range.from) / before) * length, length, whole);
}

/** Round frames, at least `spacing` pixels apart. */
export function gridOf(scale: Scale, spacing: number): number[] {
  const least = Math.max((lengthOf(scale) * spacing) / scale.width, 1);
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((each) => each * power >= least) ?? 10);
  const first = Math.ceil(scale.from / step);
  return Array.from(
    { length: Math.floor(scale.to / step) - first + 1 },
    (_, index) => (first + index) * step,
  );
}
