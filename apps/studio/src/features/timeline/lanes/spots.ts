import type { FrameRange } from "@dreamscope/core";
import { bucketOf, type Scale, xOf } from "../scale";
import type { Bucketed } from "../service";

/** A place in a lane with one tick, or with several too close to tell apart. */
export interface Spot {
  readonly range: FrameRange;
  readonly x: number;
  readonly bits: number;
}

const TICK_PIXELS = 3.5;

/** Ticks merge with the one before and not into fixed cells, which would show steady packets as uneven. */
export function spotsOf({ range, values }: Bucketed, scale: Scale, mask: number): Spot[] {
  const spots: Spot[] = [];
  for (const [index, value] of values.entries()) {
    const bits = value & mask;
    if (bits === 0) continue;
    const { from, to } = bucketOf(range, values.length, index);
    const x = xOf(scale, (from + to) / 2);
    const last = spots.at(-1);
    if (!last || x - last.x >= TICK_PIXELS) spots.push({ range: { from, to }, x, bits });
    else
      spots[spots.length - 1] = { range: { from: last.range.from, to }, x: last.x, bits: last.bits | bits };
  }
  return spots;
}
