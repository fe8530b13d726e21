import {
  EVENT_TYPES,
  type EventType,
  type FrameRange,
  formatId,
  InputError,
  type WorldEvent,
} from "@dreamscope/core";
import type { Directory, Recording } from "@dreamscope/recording";
import { type Filter, requireFilter } from "../filter/filter";
import { filterEvents } from "../filter/filter-events";
import { twoPlayersOf } from "./arrivals";
import { votedOffset } from "./auto-align";
import { byCaptureClock, CAPTURE_CLOCK, frameAcross, reversed } from "./clocks";
import {
  type Alignment,
  type AlignmentMode,
  type Match,
  Matching,
  type Pairing,
  type RefusedSetting,
  type Side,
} from "./pairing";

/** Logs print positions to the millimetre, so anything finer would report their rounding. */
export const DEFAULT_TOLERANCE = 0.001;

export interface CompareOptions {
  readonly alignment?: {
    /** `clock` is `time`, with the offset at which the two captures' clocks agree. */
    readonly mode: AlignmentMode | "clock";
    /** Given with `event` or `auto`, it stands in for the search. */
    readonly offset?: number;
    /** For `event`: a filter, whose first match in each run marks the same moment. */
    readonly on?: string;
  };
  readonly matches?: readonly Match[];
  readonly tolerance?: number;
  /** A setting that cannot be used gives way to its default and is listed in `refused`, and nothing is thrown. */
  readonly fallBack?: boolean;
}

const COLLISION_TYPES: readonly EventType[] = ["query", "contact", "transit", "resolve"];

async function firstOf(batches: AsyncIterable<readonly WorldEvent[]>): Promise<number | undefined> {
  for await (const [event] of batches) if (event) return event.frame;
  return undefined;
}

/** Throws, or notes the refusal so that the caller goes on with the default. */
type Refuse = (setting: RefusedSetting["setting"], error: InputError) => undefined;

async function alignOnEvent(
  a: Recording,
  b: Recording,
  on: string | undefined,
  refuse: Refuse,
): Promise<Alignment | undefined> {
  if (!on?.trim())
    return refuse(
      "on",
      new InputError("to align on an event, give a filter that finds it, such as arm:teleport"),
    );
  let filter: Filter;
  try {
    filter = requireFilter(on, undefined, Math.max(a.frames, b.frames));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return refuse("on", error);
  }
  const [inA, inB] = [await firstOf(filterEvents(a, filter)), await firstOf(filterEvents(b, filter))];
  if (inA !== undefined && inB !== undefined)
    return { mode: "event", offset: inB - inA, basis: `on the first match of "${on}"` };
  const runs = inA !== undefined ? "run B" : inB !== undefined ? "run A" : "either run";
  const file = (inA === undefined ? a : b).manifest.title;
  return refuse(
    "on",
    new InputError(`no event matches "${on}" in ${runs}, so there is nothing to align on`, { file }),
  );
}

/** Undefined where the settings leave it to be found. */
async function statedAlignment(
  a: Recording,
  b: Recording,
  options: CompareOptions,
  refuse: Refuse,
): Promise<Alignment | undefined> {
  const { mode = "auto", offset, on } = options.alignment ?? {};
  if (offset !== undefined && !Number.isFinite(offset))
    return refuse("shift", new InputError("the shift must be a number"));
  if (mode === "clock") {
    const file = (a.manifest.startTime === undefined ? a : b).manifest.title;
    return (
      byCaptureClock(a, b) ??
      refuse("alignment", new InputError("it does not say at what time of day it began", { file }))
    );
  }
  if (mode === "time") {
    const untimed = [a, b].find(
      ({ manifest }) => manifest.durationSeconds === null && manifest.frameRate === null,
    );
    if (!untimed) return { mode, offset: offset ?? 0, basis: "by time" };
    return refuse(
      "alignment",
      new InputError("it has no clock to align by", { file: untimed.manifest.title }),
    );
  }
  if (mode === "frame") return { mode, offset: Math.round(offset ?? 0), basis: "by frame" };
  if (offset !== undefined)
    return {
      mode,
      offset: Math.round(offset),
      basis: mode === "auto" ? "automatically" : "on a chosen event",
    };
  return mode === "event" ? alignOnEvent(a, b, on, refuse) : undefined;
}

async function foundAlignment(a: Recording, b: Recording, matching: Matching): Promise<Alignment> {
  const byClock = (await twoPlayersOf(a, b)) && byCaptureClock(a, b);
  // Two sessions of different hours are two runs of one script, and not two views of one moment.
  if (
    byClock &&
    byClock.offset < (b.manifest.durationSeconds ?? 0) &&
    -byClock.offset < (a.manifest.durationSeconds ?? 0)
  )
    return byClock;
  const voted = await votedOffset(a, b, matching);
  if (voted !== undefined) return { mode: "auto", offset: voted, basis: "on the events that they share" };
  const [inA = 0, inB = 0] = [await firstOf(a.read()), await firstOf(b.read())];
  return {
    mode: "auto",
    offset: inB - inA,
    basis: "on their first events, as no stretch of one is found in the other",
  };
}

function chooseTolerance({ tolerance = DEFAULT_TOLERANCE }: CompareOptions, refuse: Refuse): number {
  if (Number.isFinite(tolerance) && tolerance >= 0) return tolerance;
  return (
    refuse("tolerance", new InputError("the tolerance must be a number of metres from 0 up")) ??
    DEFAULT_TOLERANCE
  );
}

function chooseMatches(
  a: Directory,
  b: Directory,
  chosen: readonly Match[],
  refuse: Refuse,
): readonly Match[] {
  for (const [side, { entities }] of [
    ["a", a],
    ["b", b],
  ] as const) {
    const free = new Set(entities.map(({ guid }) => guid));
    for (const match of chosen) {
      if (free.delete(match[side])) continue;
      const fault = entities.some(({ guid }) => guid === match[side]) ? "is matched twice" : "is no entity";
      return (
        refuse("matches", new InputError(`${formatId(match[side])} ${fault} in run ${side.toUpperCase()}`)) ??
        []
      );
    }
  }
  // A log that names no GUID has one mover, under a made-up one.
  const [[soleA, moreA], [soleB, moreB]] = [a.entities, b.entities];
  if (chosen.length > 0 || !soleA || !soleB || moreA || moreB || soleA.guid === soleB.guid) return chosen;
  return soleA.placeholder || soleB.placeholder ? [{ a: soleA.guid, b: soleB.guid }] : [];
}

/**
 * Names what made the recording, if that records all that happens: the simulator, or one version of the importer of
 * captures. A log holds only what its probes were set to print.
 */
function completeRecorderOf({ manifest }: Recording, { provenances }: Directory): string | undefined {
  if (manifest.excerpt?.partial) return undefined;
  if (manifest.sources.length === 0) return provenances.includes("simulated") ? "simulator" : undefined;
  const captures = manifest.sources.filter(({ format }) => format.startsWith("pcap"));
  return captures.length === manifest.sources.length ? `capture ${captures[0]?.importerVersion}` : undefined;
}

const wholeOf = ({ manifest, frames }: Recording): FrameRange => ({
  from: manifest.excerpt?.from ?? 0,
  to: frames - 1,
});

async function sideOf(
  own: Recording,
  directory: Directory,
  other: Recording,
  toOwn: Alignment,
  recordsAll: boolean,
): Promise<Side> {
  const [mine, theirs] = [wholeOf(own), wholeOf(other)];
  const from = Math.max(mine.from, await frameAcross(other, own, toOwn, theirs.from));
  const to = Math.min(mine.to, await frameAcross(other, own, toOwn, Math.max(theirs.to, 0)));
  const types = EVENT_TYPES.filter((type) => (directory.types[type] ?? 0) > 0);
  const held = new Set<string>(types);
  return { recording: own, overlap: { from, to }, types, records: (type) => recordsAll || held.has(type) };
}

async function sharesAny(
  a: Recording,
  b: Recording,
  keysOf: (run: Recording) => Promise<number[]>,
): Promise<boolean> {
  const keys = new Set(await keysOf(a));
  return keys.size > 0 && (await keysOf(b)).some((key) => keys.has(key));
}

async function itemsOf(recording: Recording): Promise<number[]> {
  const guids = new Set<number>();
  for await (const batch of recording.read({}, ["inventory"])) {
    for (const event of batch) if (event.type === "inventory" && event.guid) guids.add(event.guid);
  }
  return [...guids];
}

const solidsOf = async (recording: Recording): Promise<number[]> =>
  (await recording.geometry()).map((event) => (event.type === "cell" ? event.cell : event.object));

export const recordsCollisions = (side: Side): boolean =>
  COLLISION_TYPES.some((type) => side.types.includes(type));

/** A debugger log has no entity, but its queries and contact planes stand beside another run's resolves. */
export function comparesCollisions(a: Side, b: Side): boolean {
  const unowned = (side: Side): boolean =>
    COLLISION_TYPES.some((type) => type !== "resolve" && side.types.includes(type));
  return (unowned(a) || unowned(b)) && [a, b].every(recordsCollisions);
}

async function reasonApart(
  a: Side,
  b: Side,
  sharedEntities: number,
  alignment: Alignment,
): Promise<string | null> {
  const [runA, runB] = [a.recording, b.recording];
  const empty = runA.eventCount === 0 || runB.eventCount === 0;
  const overlaps = a.overlap.from <= a.overlap.to;
  if (runA.id !== null && runA.id === runB.id && (overlaps || runA.frames === 0)) return null;
  if (sharedEntities > 0 || comparesCollisions(a, b) || (await sharesAny(runA, runB, itemsOf))) {
    return overlaps ? null : "Aligned so, the two runs have no frame in common.";
  }
  const onlyGeometry = empty || (runA.frames <= 1 && runB.frames <= 1);
  if (onlyGeometry && (await sharesAny(runA, runB, solidsOf))) return null;
  const advice =
    alignment.basis === CAPTURE_CLOCK
      ? "Neither client saw the other's player."
      : "Match entities if their GUIDs differ.";
  return `The two runs have nothing in common: no entity or item is in both. ${advice}`;
}

/** Lines two runs up and matches their entities. */
export async function pairRuns(
  runA: Recording,
  runB: Recording,
  options: CompareOptions = {},
): Promise<Pairing> {
  const [inA, inB] = [await runA.directory(), await runB.directory()];
  const refused: RefusedSetting[] = [];
  const refuse: Refuse = (setting, error) => {
    if (!options.fallBack) throw error;
    refused.push({ setting, message: error.message });
  };
  const tolerance = chooseTolerance(options, refuse);
  const matching = new Matching(chooseMatches(inA, inB, options.matches ?? [], refuse));
  const alignment =
    (await statedAlignment(runA, runB, options, refuse)) ?? (await foundAlignment(runA, runB, matching));
  const recorder = completeRecorderOf(runA, inA);
  const recordsAll = recorder !== undefined && recorder === completeRecorderOf(runB, inB);
  const a = await sideOf(runA, inA, runB, reversed(alignment), recordsAll);
  const b = await sideOf(runB, inB, runA, alignment, recordsAll);
  const guidsOfB = new Set<number | undefined>(inB.entities.map(({ guid }) => guid));
  const shared = inA.entities.filter(({ guid }) => guidsOfB.has(matching.inB(guid))).length;
  return {
    a,
    b,
    alignment,
    matching,
    tolerance,
    refused,
    entities: { shared, onlyA: inA.entities.length - shared, onlyB: inB.entities.length - shared },
    apart: await reasonApart(a, b, shared, alignment),
  };
}
