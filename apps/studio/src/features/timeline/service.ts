// Each answer names its range, so that the page can draw it in the right place while a newer one is on its way.

import {
  type EventOf,
  type EventType,
  type FrameRange,
  formatId,
  type Guid,
  type MeasureName,
  type Provenance,
  toFrame,
} from "@dreamscope/core";
import { GapError, LANE_BITS, type Recording, type Series } from "@dreamscope/recording";
import type { Run } from "../../worker/runs";
import { waitWhileScrubbing, yieldToEventLoop } from "../../worker/scheduling";

/** The most that a lane reads for events that have no summary. */
const MOST_EVENTS_FOR_A_LANE = 250_000;
const SEARCH_BUCKETS = 1024;

export interface Bucketed {
  readonly range: FrameRange;
  readonly values: Uint16Array | Uint32Array;
}

interface LaneMark {
  frame: number;
  to?: number;
  tone: "bad" | "warn" | "accent" | "muted";
  text: string;
  item?: Guid;
}

const lengthOf = ({ from, to }: FrameRange): number => to - from + 1;

/** The run's recording for a read from end to end, which gives way to seeks and stops when the run is closed. */
export const inBackground = ({ recording, signal }: Run): Recording =>
  withPauses(recording, async () => {
    await waitWhileScrubbing();
    signal.throwIfAborted();
  });

/** The same recording, whose reads await `pause` before each batch. */
export function withPauses(recording: Recording, pause: () => Promise<void>): Recording {
  const read: Recording["read"] = async function* (range, types) {
    for await (const batch of recording.read(range, types)) {
      await pause();
      yield batch;
    }
  };
  return Object.create(recording, { read: { value: read } });
}

async function activity({ recording }: Run, range: FrameRange, buckets: number): Promise<Bucketed> {
  return { range, values: await recording.activity(range, Math.min(buckets, lengthOf(range))) };
}

async function lane(run: Run, guid: Guid, range: FrameRange, buckets: number): Promise<Bucketed> {
  await yieldToEventLoop();
  const [values] = await run.recording.lanes([guid], range, Math.min(buckets, lengthOf(range)));
  return { range, values: values ?? new Uint16Array() };
}

const startOf = ({ range, values }: Bucketed, bucket: number): number =>
  range.from + Math.ceil((bucket * lengthOf(range)) / values.length);

/** The first frame of the range in which the entity's lane has one of the bits. */
async function firstInLane(run: Run, guid: Guid, range: FrameRange, bits: number): Promise<number | null> {
  const found = await lane(run, guid, range, SEARCH_BUCKETS);
  const bucket = found.values.findIndex((value) => (value & bits) !== 0);
  if (bucket < 0) return null;
  const narrower = { from: startOf(found, bucket), to: startOf(found, bucket + 1) - 1 };
  return lengthOf(narrower) === 1 ? narrower.from : firstInLane(run, guid, narrower, bits);
}

async function eventsOf<Type extends EventType>(
  recording: Recording,
  range: FrameRange,
  types: readonly Type[],
): Promise<EventOf<Type>[] | undefined> {
  const cost = recording.census(range, types).reduce((sum, { events }) => sum + events, 0);
  if (cost > MOST_EVENTS_FOR_A_LANE) return undefined;
  const batches = [];
  for await (const batch of recording.read(range, types)) {
    batches.push(batch);
    await yieldToEventLoop();
  }
  return batches.flat() as EventOf<Type>[];
}

/** Every entity that was the local player. Few chunks say who that is; of many, the first has to do. */
async function localPlayers({ recording }: Run): Promise<Guid[]> {
  const whole = { from: 0, to: recording.frames };
  const events =
    (await eventsOf(recording, whole, ["player"])) ??
    (await eventsOf(recording, recording.census(whole, ["player"])[0] ?? whole, ["player"]));
  return [...new Set(events?.map(({ guid }) => guid).filter(Boolean))];
}

const sourced = (text: string, provenance: Provenance): string => `${text} · ${provenance}`;

function motionText({ kind, forward, forwardSpeed, target, provenance }: EventOf<"motion">): string {
  const rate = forwardSpeed === undefined || forward === "stand" ? "" : ` ×${forwardSpeed.toFixed(2)}`;
  const what = kind === "state" ? `${forward ?? "state"}${rate}` : kind.replaceAll("-", " ");
  return sourced(target ? `${what} ${formatId(target)}` : what, provenance);
}

async function motionAt(recording: Recording, frame: number, guid: Guid): Promise<EventOf<"motion">[]> {
  try {
    const motion = (await recording.worldAt(toFrame(frame))).entities.get(guid)?.motion;
    return motion && motion.frame < frame ? [motion] : [];
  } catch (error) {
    if (error instanceof GapError) return [];
    throw error;
  }
}

/** Each command lasts until the next. Where reading them costs too much, the summary says only when they came. */
async function motionMarks(run: Run, guid: Guid, range: FrameRange, buckets: number): Promise<LaneMark[]> {
  const events = await eventsOf(run.recording, range, ["motion"]);
  if (!events) {
    const found = await lane(run, guid, range, buckets);
    return [...found.values.entries()]
      .filter(([, bits]) => bits & LANE_BITS.motion)
      .map(([bucket]) => ({
        frame: startOf(found, bucket),
        tone: "muted",
        text: "command · zoom in to read it",
      }));
  }
  const own = [
    ...(await motionAt(run.recording, range.from, guid)),
    ...events.filter((e) => e.guid === guid),
  ];
  return own.map((event, index) => ({
    frame: event.frame,
    to: Math.max((own[index + 1]?.frame ?? range.to + 1) - 1, event.frame),
    tone: "muted",
    text: motionText(event),
  }));
}

const STAGE_TONES = {
  requested: "accent",
  confirmed: "muted",
  superseded: "warn",
  refused: "bad",
  "rolled-back": "bad",
} as const;

function inventoryMark(event: EventOf<"inventory" | "move">, name: string): LaneMark {
  const { frame, guid, provenance } = event;
  const [tone, what] =
    event.type === "move"
      ? [STAGE_TONES[event.stage], `${event.action} ${event.stage.replace("-", " ")}`]
      : (["muted", event.edge.toLowerCase()] as const);
  return { frame, tone, text: sourced(`${name}: ${what}`, provenance), item: guid || undefined };
}

/** Where reading them costs too much, the index says which stretches hold any. */
export async function inventoryMarks({ recording }: Run, range: FrameRange): Promise<LaneMark[]> {
  const types = ["inventory", "move"] as const;
  const events = await eventsOf(recording, range, types);
  if (!events) {
    return recording.census(range, types).map(({ from, to, matching }) => ({
      frame: from,
      to,
      tone: "muted",
      text: `${matching} in this stretch · zoom in to read them`,
    }));
  }
  const names = new Map<number, string>([[0, "Everything"]]);
  for (const event of events) if (event.type === "inventory" && event.name) names.set(event.guid, event.name);
  return events.map((event) => inventoryMark(event, names.get(event.guid) ?? formatId(event.guid)));
}

export interface Curve extends Series {
  /** The last frame of the last bucket. */
  readonly end: number;
  /** Set for log lines, whose values hold at their own frames only: the last such frame of each bucket. */
  readonly lastFrames?: Float64Array;
  readonly provenance?: Provenance;
  /** Set for log lines that name no entity, such as the network counters. */
  readonly ofSession?: boolean;
  /** Set, and the curve empty, where it would take reading this many events. */
  readonly unread?: number;
}

export async function series(
  { recording }: Run,
  guid: Guid,
  measure: MeasureName,
  range: FrameRange,
  buckets: number,
): Promise<Curve> {
  await yieldToEventLoop();
  return { ...(await recording.series(guid, measure, range, buckets)), end: range.to };
}

export const services = { activity, lane, firstInLane, localPlayers, motionMarks, inventoryMarks, series };
type OwnServices = typeof services;

declare module "../../worker/protocol" {
  interface Services extends OwnServices {}
}
