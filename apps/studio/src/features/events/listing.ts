// A recording may hold millions of events, so a list holds only those around a frame, in whole frames.

import { type Filter, filterDeltas, filterEvents } from "@dreamscope/analysis";
import {
  createWorld,
  type Delta,
  type FrameRange,
  isDelta,
  toFrame,
  type WorldEvent,
} from "@dreamscope/core";
import { type Recording, unlessGap } from "@dreamscope/recording";
import { createIndexer } from "../../worker/indexed-events";
import { yieldToEventLoop } from "../../worker/scheduling";
import type { EventRow } from "./event-row";

export interface EventSearch {
  readonly recording: Recording;
  readonly of: "deltas" | "events";
  readonly filter: Filter;
  readonly signal: AbortSignal;
}

/** The matches in the range, batch by batch. */
export async function* matchesIn(
  { recording, of, filter, signal }: EventSearch,
  range: FrameRange,
): AsyncIterable<EventRow[]> {
  const rows = new WeakMap<WorldEvent, EventRow>();
  async function* read(frames?: Partial<FrameRange>): AsyncIterable<readonly WorldEvent[]> {
    const { entities, items } =
      (await recording.worldAt(toFrame(frames?.from ?? 0), 0).catch(unlessGap)) ?? createWorld();
    const priors = {
      entity: new Map<number, Delta | undefined>(),
      inventory: new Map<number, Delta | undefined>(items),
    };
    for (const [guid, { delta }] of entities) priors.entity.set(guid, delta);
    const indexOf = createIndexer();
    for await (const batch of recording.read(frames)) {
      for (const event of batch) {
        const index = indexOf(event);
        if (isDelta(event)) {
          rows.set(event, { event, index, prior: priors[event.type].get(event.guid) });
          priors[event.type].set(event.guid, event);
        } else if (of === "events") rows.set(event, { event, index });
      }
      yield batch;
    }
  }
  const source: Recording = Object.create(recording, { read: { value: read } });
  for await (const batch of (of === "deltas" ? filterDeltas : filterEvents)(source, filter, range)) {
    yield batch.flatMap((event) => rows.get(event) ?? []);
    await yieldToEventLoop();
    signal.throwIfAborted();
  }
}

/** Each range that is searched is this much longer than the last, so a sparse match is reached in few. */
const GROWTH = 4;

async function collect(search: EventSearch, range: FrameRange): Promise<EventRow[]> {
  const batches: EventRow[][] = [];
  for await (const batch of matchesIn(search, range)) batches.push(batch);
  return batches.flat();
}

export interface Matches {
  readonly rows: EventRow[];
  /** The farthest frame that was searched. */
  readonly reached: number;
}

/** At least `wanted` matches from a frame on, or as many as there are. */
export async function searchForward(search: EventSearch, from: number, wanted: number): Promise<Matches> {
  const last = search.recording.frames - 1;
  const rows: EventRow[] = [];
  for await (const batch of matchesIn(search, { from, to: last })) {
    for (const row of batch) {
      if (rows.length >= wanted && row.event.frame !== rows.at(-1)?.event.frame)
        return { rows, reached: row.event.frame - 1 };
      rows.push(row);
    }
  }
  return { rows, reached: last };
}

/** At least `wanted` matches before a frame, in their own order, or as many as there are. */
export async function searchBack(search: EventSearch, before: number, wanted: number): Promise<Matches> {
  let rows: EventRow[] = [];
  let from = before;
  for (let span = 1; from > 0 && rows.length < wanted; span *= GROWTH) {
    const to = from - 1;
    from = Math.max(from - span, 0);
    rows = (await collect(search, { from, to })).concat(rows);
  }
  const firstKept = rows.at(-wanted)?.event.frame;
  if (firstKept === undefined || firstKept === rows[0]?.event.frame) return { rows, reached: from };
  return { rows: rows.filter(({ event }) => event.frame >= firstKept), reached: firstKept };
}
