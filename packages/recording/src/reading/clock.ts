// Evenly spaced frames need no reading. Otherwise a frame's time is the last clock reading up to its end.
import type { WorldEvent } from "@dreamscope/core";
import type { Chunks } from "./chunks";

/** Keeps `frameAt(timeAt(frame))` on the frame, where division and multiplication round apart. */
const ROUNDING_SLACK = 1e-6;

const hasTime = (event: WorldEvent): event is WorldEvent & { time: number } => Number.isFinite(event.time);

export async function timeAt(chunks: Chunks, frame: number): Promise<number | null> {
  const { frameRate } = chunks.contents.manifest;
  if (frameRate) return frame / frameRate;
  for (const piece of chunks.overlapping({ to: frame }).reverse()) {
    const { times, to } = piece.content;
    if (!times) continue;
    if (to <= frame) return times[1];
    const events = (await chunks.cached(piece))?.through(frame);
    if (!events) return null;
    const time = events.findLast((event) => event.frame <= frame && hasTime(event))?.time;
    if (time !== undefined) return time;
  }
  return null;
}

/** The last frame that has begun by then, kept within the recording; null without a clock. */
export async function frameAt(chunks: Chunks, seconds: number): Promise<number | null> {
  const { frames, manifest } = chunks.contents;
  if (frames === 0 || Number.isNaN(seconds)) return null;
  if (manifest.frameRate) {
    return Math.max(0, Math.min(frames - 1, Math.floor(seconds * manifest.frameRate + ROUNDING_SLACK)));
  }
  const timed = chunks.contents.of("events").filter(({ content }) => content.times);
  if (timed.length === 0) return null;
  const piece = timed.findLast(({ content }) => content.times && content.times[0] <= seconds);
  if (!piece) return 0;
  const events = (await chunks.cached(piece))?.upTo();
  return events?.findLast((event) => hasTime(event) && event.time <= seconds)?.frame ?? piece.content.from;
}
