import { FRAMES_PER_SECOND, type FrameRange } from "@dreamscope/core";
import { bucketOf, lengthOf } from "./scale";
import type { Bucketed } from "./service";

/** A summary may count a bucket's events in the bucket before, so one empty bucket proves nothing. */
const FEWEST_BUCKETS = 3;

/** The stretches of over a second with no event, which play skips. */
export function idleStretchesOf({ range, values }: Bucketed): FrameRange[] {
  const stretches: FrameRange[] = [];
  let first = 0;
  for (let index = 0; index <= values.length; index++) {
    if (values[index] === 0) continue;
    const from = bucketOf(range, values.length, first).from;
    const stretch = { from, to: bucketOf(range, values.length, index - 1).to };
    if (index - first >= FEWEST_BUCKETS && lengthOf(stretch) > FRAMES_PER_SECOND) stretches.push(stretch);
    first = index + 1;
  }
  return stretches;
}
