import { type EventType, type FrameRange, LIMITS, type WorldEvent } from "@dreamscope/core";
import type { Piece } from "../container/piece";
import { type Chunks, eventsWithin } from "./chunks";

/** Small enough that a batch dies young, which is what keeps a full read cheap for the collector. */
const BATCH_EVENTS = 512;
/** Chunks asked for before they are needed, to hide the wait for a disk, a network or a hash. */
const READ_AHEAD = 3;
/** A read this short is a view of the frames on screen, and shares the cache with seeks. */
const SHORT_READ_CHUNKS = 3;

/** All the events of the pieces, without disturbing the cache. A damaged piece gives none. */
export async function* passOver(
  chunks: Chunks,
  pieces: readonly Piece[],
): AsyncGenerator<readonly WorldEvent[]> {
  const open = (piece: Piece) => {
    const opening = chunks.open(piece);
    // Its failure is reported when its turn comes, unless the caller has stopped by then.
    opening.catch(() => undefined);
    return opening;
  };
  const ahead = pieces.slice(0, READ_AHEAD).map(open);
  for (let index = 0; index < pieces.length; index++) {
    const chunk = await ahead.shift();
    const further = pieces[index + READ_AHEAD];
    if (further) ahead.push(open(further));
    for (let batch = chunk?.take(BATCH_EVENTS); batch?.length; batch = chunk?.take(BATCH_EVENTS)) yield batch;
  }
}

async function* fromCache(
  chunks: Chunks,
  pieces: readonly Piece[],
  to: number,
): AsyncGenerator<readonly WorldEvent[]> {
  for (const piece of pieces) yield (await chunks.cached(piece))?.through(to) ?? [];
}

export async function* readBatches(
  chunks: Chunks,
  { from = 0, to = LIMITS.frames.most }: Partial<FrameRange> = {},
  types?: readonly EventType[],
): AsyncGenerator<readonly WorldEvent[]> {
  const pieces = chunks
    .overlapping({ from, to })
    .filter(({ content }) => !types || types.some((type) => content.types?.[type]));
  const short = pieces.length <= SHORT_READ_CHUNKS;
  for await (const batch of short ? fromCache(chunks, pieces, to) : passOver(chunks, pieces)) {
    const within = eventsWithin(batch, from, to);
    const wanted = types ? within.filter(({ type }) => types.includes(type)) : within;
    if (wanted.length > 0) yield wanted;
  }
}

/** The nearest frame with events, after or before `frame`. */
export async function busyNeighbour(
  chunks: Chunks,
  frame: number,
  direction: 1 | -1,
): Promise<number | null> {
  const forwards = direction > 0;
  const pieces = forwards
    ? chunks.overlapping({ from: frame + 1 })
    : chunks.overlapping({ to: frame - 1 }).reverse();
  for (const piece of pieces) {
    const events = (await chunks.cached(piece))?.upTo() ?? [];
    const found = forwards ? events.find((e) => e.frame > frame) : events.findLast((e) => e.frame < frame);
    if (found) return found.frame;
  }
  return null;
}
