import { type EventType, type FrameRange, LIMITS, type WorldEvent } from "@dreamscope/core";
import type { Chunk } from "../container/chunk";
import { type ChunkCache, eventsWithin } from "./chunk-cache";

/** Small enough that a batch dies young, which is what keeps a full read cheap for the collector. */
const BATCH_EVENTS = 512;
/** Chunks asked for before they are needed, to hide the wait for a disk, a network or a hash. */
const READ_AHEAD = 3;
/** A read this short is a view of the frames on screen, and shares the cache with seeks. */
const SHORT_READ_CHUNKS = 3;

/** All the events of the chunks, without disturbing the cache. A damaged chunk gives none. */
export async function* passOver(
  chunkCache: ChunkCache,
  chunks: readonly Chunk[],
): AsyncGenerator<readonly WorldEvent[]> {
  const open = (chunk: Chunk) => {
    const opening = chunkCache.open(chunk);
    // Its failure is reported when its turn comes, unless the caller has stopped by then.
    opening.catch(() => undefined);
    return opening;
  };
  const ahead = chunks.slice(0, READ_AHEAD).map(open);
  for (let index = 0; index < chunks.length; index++) {
    const opened = await ahead.shift();
    const further = chunks[index + READ_AHEAD];
    if (further) ahead.push(open(further));
    for (let batch = opened?.take(BATCH_EVENTS); batch?.length; batch = opened?.take(BATCH_EVENTS))
      yield batch;
  }
}

async function* fromCache(
  chunkCache: ChunkCache,
  chunks: readonly Chunk[],
  to: number,
): AsyncGenerator<readonly WorldEvent[]> {
  for (const chunk of chunks) yield (await chunkCache.cached(chunk))?.through(to) ?? [];
}

export async function* readBatches(
  chunkCache: ChunkCache,
  { from = 0, to = LIMITS.frames.most }: Partial<FrameRange> = {},
  types?: readonly EventType[],
): AsyncGenerator<readonly WorldEvent[]> {
  const chunks = chunkCache
    .overlapping({ from, to })
    .filter(({ content }) => !types || types.some((type) => content.types?.[type]));
  const short = chunks.length <= SHORT_READ_CHUNKS;
  for await (const batch of short ? fromCache(chunkCache, chunks, to) : passOver(chunkCache, chunks)) {
    const within = eventsWithin(batch, from, to);
    const wanted = types ? within.filter(({ type }) => types.includes(type)) : within;
    if (wanted.length > 0) yield wanted;
  }
}

/** The nearest frame with events, after or before `frame`. */
export async function busyNeighbour(
  chunkCache: ChunkCache,
  frame: number,
  direction: 1 | -1,
): Promise<number | null> {
  const forwards = direction > 0;
  const chunks = forwards
    ? chunkCache.overlapping({ from: frame + 1 })
    : chunkCache.overlapping({ to: frame - 1 }).reverse();
  for (const chunk of chunks) {
    const events = (await chunkCache.cached(chunk))?.upTo() ?? [];
    const found = forwards ? events.find((e) => e.frame > frame) : events.findLast((e) => e.frame < frame);
    if (found) return found.frame;
  }
  return null;
}
