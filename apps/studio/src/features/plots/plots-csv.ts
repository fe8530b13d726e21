// Unlike a plot, its export replays every event of the range, so no value is a summary.

import { type CsvCell, csvLine } from "@dreamscope/analysis";
import {
  applyEvent,
  type EventType,
  type FrameRange,
  type Guid,
  MEASURES,
  type MeasureName,
  shortestFloat32,
  toFrame,
  type World,
  type WorldEvent,
} from "@dreamscope/core";
import { GapError, type Recording } from "@dreamscope/recording";
import { type LogKey, numberIn } from "../../worker/log-numbers";
import type { Run } from "../../worker/runs";
import { yieldToEventLoop } from "../../worker/scheduling";

/** A number in each event of a type. */
export interface EventField {
  readonly type: EventType;
  readonly name: string;
}

export interface Column {
  readonly heading: string;
  readonly source: MeasureName | LogKey | EventField;
  readonly guid?: Guid;
}

interface Instant {
  readonly frame: number;
  readonly time?: number | null;
  /** Absent in a damaged stretch. */
  readonly world?: World;
  readonly events: WorldEvent[];
}

const ROWS_A_PART = 5000;

/** The range's first frame, and each later one that has events. */
async function* replay(recording: Recording, range: FrameRange): AsyncGenerator<Instant> {
  if (range.from > range.to) return;
  const world = await recording.worldAt(toFrame(range.from));
  let time = await recording.timeAt(toFrame(range.from));
  let [frame, events] = [range.from, [] as WorldEvent[]];
  for await (const batch of recording.read(range)) {
    for (const event of batch) {
      if (event.frame !== frame) {
        yield { frame, time, world, events };
        [frame, events] = [event.frame, []];
      }
      if (frame > range.from) applyEvent(world, event);
      events.push(event);
      time = event.time ?? time;
    }
    await yieldToEventLoop();
  }
  yield { frame, time, world, events };
}

async function* instantsOf(recording: Recording, range: FrameRange): AsyncGenerator<Instant> {
  let { from } = range;
  for (const gap of recording.gaps.filter((each) => each.to >= range.from && each.from <= range.to)) {
    yield* replay(recording, { from, to: gap.from - 1 });
    yield { frame: Math.max(gap.from, from), events: [] };
    from = gap.to + 1;
  }
  yield* replay(recording, { from, to: range.to });
}

function numberOf(event: WorldEvent, source: LogKey | EventField, guid?: Guid): number | undefined {
  if ("tag" in source) return event.type === "log" ? numberIn(event, source, guid) : undefined;
  const value: unknown = event.type === source.type ? Reflect.get(event, source.name) : undefined;
  return typeof value === "number" ? value : undefined;
}

/** The value and its provenance; a pair for each line, where a frame has several log lines. */
function cellsOf({ source, guid }: Column, { world, events }: Instant): CsvCell[][] {
  if (typeof source !== "string") {
    return events.flatMap((event) => {
      const value = numberOf(event, source, guid);
      return value === undefined ? [] : [Number.isNaN(value) ? [null, null] : [value, event.provenance]];
    });
  }
  const entity = guid === undefined ? undefined : world?.entities.get(guid);
  const value = world && entity && MEASURES[source].read(entity, world);
  if (!entity || value === undefined) return [];
  return [
    [
      Math.fround(value) === value ? shortestFloat32(value) : value,
      MEASURES[source].origin(entity)?.provenance,
    ],
  ];
}

async function write(
  { recording, signal }: Run,
  columns: readonly Column[],
  range: FrameRange,
): Promise<Blob> {
  const { frameRate } = recording.manifest;
  const headings = columns.flatMap(({ heading }) => [heading, `${heading} provenance`]);
  const onlyEvents = columns.every(({ source }) => typeof source !== "string");
  const parts: Blob[] = [];
  let rows = [`${csvLine(["frame", "seconds", ...headings])}\n`];
  for await (const instant of instantsOf(recording, range)) {
    const cells = columns.map((column) => cellsOf(column, instant));
    const seconds = frameRate ? Number((instant.frame / frameRate).toFixed(6)) : instant.time;
    for (let row = 0; row < Math.max(onlyEvents ? 0 : 1, ...cells.map(({ length }) => length)); row++) {
      rows.push(
        `${csvLine([instant.frame, seconds, ...cells.flatMap((each) => each[row] ?? [null, null])])}\n`,
      );
    }
    if (rows.length < ROWS_A_PART) continue;
    signal.throwIfAborted();
    parts.push(new Blob(rows));
    rows = [];
  }
  return new Blob([...parts, ...rows], { type: "text/csv" });
}

/** Damage is found only by reading it. A pass that finds some is done again, around it. */
export async function plotsCsv(run: Run, columns: readonly Column[], range: FrameRange): Promise<Blob> {
  const known = JSON.stringify(run.recording.gaps);
  const foundDamage = (): boolean => JSON.stringify(run.recording.gaps) !== known;
  try {
    const csv = await write(run, columns, range);
    if (!foundDamage()) return csv;
  } catch (error) {
    if (!(error instanceof GapError && foundDamage())) throw error;
  }
  return plotsCsv(run, columns, range);
}
