// Evenly spaced frames need no reading. Otherwise a frame's time is the last clock reading up to its end.
import type { WorldEvent } from "@dreamscope/core";
import type { ChunkCache } from "./chunk-cache";

/** Keeps `frameAt(timeAt(frame))` on the frame, where division and multiplication round apart. */
const ROUNDING_SLACK = 1e-6;

const hasTime = (event: WorldEvent): event is WorldEvent & { time: number } => Number.isFinite(event.time);

export async function timeAt(chunkCache: ChunkCache, frame: number): Promise<number | null> {
  const { frameRate } = chunkCache.contents.manifest;
  if (frameRate) return frame / frameRate;
  for (const chunk of chunkCache.overlapping({ to: frame }).reverse()) {
    const { times, to } = chunk.content;
    if (!times) continue;
    if (to <= frame) return times[1];
    const events = (await chunkCache.cached(chunk))?.through(frame);
    if (!events) return null;
    const time = events.findLast((event) => event.frame <= frame && hasTime(event))?.time;
    if (time !== undefined) return time;
  }
  return null;
}

/** The last frame that has begun by then, kept within the recording; null without a clock. */
export async function frameAt(chunkCache: ChunkCache, seconds: number): Promise<number | null> {
  const { frames, manifest } = chunkCache.contents;
  if (frames === 0 || Number.isNaN(seconds)) return null;
  if (manifest.frameRate) {
    return Math.max(0, Math.min(frames - 1, Math.floor(seconds * manifest.frameRate + ROUNDING_SLACK)));
  }
  const timed = chunkCache.contents.of("events").filter(({ content }) => content.times);
  if (timed.length === 0) return null;
  const chunk = timed.findLast(({ content }) => content.times && content.times[0] <= seconds);
  if (!chunk) return 0;
  const events = (await chunkCache.cached(chunk))?.upTo();
  return events?.findLast((event) => hasTime(event) && event.time <= seconds)?.frame ?? chunk.content.from;
}
