import { createWorld, type FrameRange, toFrame, type World } from "@dreamscope/core";
import type { Recording } from "../recording";
import { GapError } from "./gaps";

/**
 * Where a reader that plays events goes on from. The gap comes back longer if the keyframe after it turns out
 * to be damaged too, and the world is empty if the gap runs to the end.
 */
export async function crossGap(
  recording: Pick<Recording, "worldAt">,
  gap: FrameRange,
): Promise<{ gap: FrameRange; world: World }> {
  try {
    return { gap, world: await recording.worldAt(toFrame(gap.to)) };
  } catch (error) {
    if (!(error instanceof GapError)) throw error;
    return error.gap.to > gap.to
      ? crossGap(recording, { from: gap.from, to: error.gap.to })
      : { gap, world: createWorld() };
  }
}
