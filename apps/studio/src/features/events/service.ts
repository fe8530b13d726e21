import { requireFilter } from "@dreamscope/analysis";
import type { Frame, FrameRange, WorldEvent } from "@dreamscope/core";
import { eventLogLines } from "@dreamscope/importers";
import { isApplied, positionAfter } from "../../worker/indexed-events";
import { comparePositions, type Position } from "../../worker/position";
import type { Run } from "../../worker/runs";
import type { EventRow } from "./event-row";
import { type EventSearch, matchesIn, searchBack, searchForward } from "./listing";

const running = new Map<string, AbortController>();

/** Typing asks anew at each key, so a search gives way to the next one for the same purpose. */
function startSearch(
  { recording, signal }: Run,
  purpose: string,
  of: EventSearch["of"],
  query: string,
): EventSearch {
  const own = new AbortController();
  running.get(purpose)?.abort();
  running.set(purpose, own);
  return {
    recording,
    of,
    filter: requireFilter(query, undefined, recording.frames),
    signal: AbortSignal.any([signal, own.signal]),
  };
}

/** Far more than anyone scrolls through, and few enough to hand to the page in a few milliseconds. */
const ROWS_EACH_SIDE = 1000;

export interface Listing extends FrameRange {
  /** Every match from `from` to `to`. */
  readonly rows: EventRow[];
}

async function listAround(run: Run, of: EventSearch["of"], query: string, frame: number): Promise<Listing> {
  const search = startSearch(run, of, of, query);
  const earlier = await searchBack(search, frame, ROWS_EACH_SIDE);
  const later = await searchForward(search, frame, ROWS_EACH_SIDE);
  return { from: earlier.reached, to: later.reached, rows: earlier.rows.concat(later.rows) };
}

/** The next matches, and then the last ones before the frame if there are too few. */
async function nearestMatches(run: Run, query: string, frame: Frame, most: number): Promise<EventRow[]> {
  const search = startSearch(run, "nearest", "events", query);
  const later = (await searchForward(search, frame, most)).rows.slice(0, most);
  const wanted = most - later.length;
  return wanted > 0 ? later.concat((await searchBack(search, frame, wanted)).rows.slice(-wanted)) : later;
}

/** The position of the last match before the event that `before` stands on. */
async function previousMatch(run: Run, query: string, before: Position): Promise<Position | null> {
  const search = startSearch(run, "previous", "events", query);
  const count = (await run.recording.eventsAt(before.frame)).length;
  const limit = { frame: before.frame, event: before.event ?? count + 1 };
  for (const frame of [before.frame + 1, before.frame]) {
    const { rows } = await searchBack(search, frame, 1);
    const found = rows.map(positionAfter).findLast((position) => comparePositions(position, limit) < 0);
    if (found || rows.length === 0) return found ?? null;
  }
  return null;
}

/** The first matching delta after a position, up to a frame. */
async function nextDelta(run: Run, query: string, since: Position, to: number): Promise<EventRow | null> {
  const { recording, signal } = run;
  const filter = requireFilter(query, undefined, recording.frames);
  for await (const rows of matchesIn(
    { recording, signal, filter, of: "deltas" },
    { from: since.frame, to },
  )) {
    const match = rows.find((row) => !isApplied(row, since));
    if (match) return match;
  }
  return null;
}

/** The log line or the message that an event came from. A packet holds several messages, each before its effects. */
async function recordBehind({ recording }: Run, frame: Frame, index: number): Promise<WorldEvent[]> {
  const events = await recording.eventsAt(frame);
  const { source = 0, record } = events[index] ?? {};
  const isOriginal = (event: WorldEvent): boolean =>
    (event.type === "message" || event.type === "log") &&
    (event.source ?? 0) === source &&
    event.record === record;
  const cause = events.slice(0, index).findLast(isOriginal);
  return cause?.type === "message" ? [cause] : events.filter(isOriginal);
}

/** The browser can keep a blob on disk, and cannot do so with strings. */
const LINES_IN_A_PART = 20_000;

/** Every match in the recording, as `dreamscope events --where` prints them. */
async function matchesAsLog(run: Run, of: EventSearch["of"], query: string): Promise<Blob> {
  const search = startSearch(run, "export", of, query);
  async function* batches(): AsyncIterable<WorldEvent[]> {
    for await (const rows of matchesIn(search, { from: 0, to: run.recording.frames - 1 }))
      yield rows.map(({ event }) => event);
  }
  const parts: Blob[] = [];
  let lines: string[] = [];
  for await (const line of eventLogLines(run.recording.manifest, batches())) {
    if (lines.push(line, "\n") < LINES_IN_A_PART) continue;
    parts.push(new Blob(lines));
    lines = [];
  }
  return new Blob([...parts, ...lines], { type: "application/jsonl" });
}

export const services = { listAround, nearestMatches, previousMatch, nextDelta, recordBehind, matchesAsLog };
type OwnServices = typeof services;

declare module "../../worker/protocol" {
  interface Services extends OwnServices {}
}
