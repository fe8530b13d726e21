import { type EventType, type FrameRange, formatId, InputError, type WorldEvent } from "@dreamscope/core";
import type { Directory, Recording } from "@dreamscope/recording";
import { requireFilter } from "../filter/filter";
import { filterEvents } from "../filter/filter-events";
import { votedOffset } from "./auto-align";
import { frameAcross, reversed } from "./clocks";
import { type Alignment, type AlignmentMode, type Match, Matching, type Pairing, type Side } from "./pairing";

/** Logs print positions to the millimetre, so anything finer would report their rounding. */
export const DEFAULT_TOLERANCE = 0.001;

export interface CompareOptions {
  readonly alignment?: {
    readonly mode: AlignmentMode;
    /** Given with `event` or `auto`, it stands in for the search. */
    readonly offset?: number;
    /** For `event`: a filter, whose first match in each run marks the same moment. */
    readonly on?: string;
  };
  readonly matches?: readonly Match[];
  readonly tolerance?: number;
}

const COLLISION_TYPES: readonly EventType[] = ["query", "contact", "transit", "resolve"];

async function firstOf(batches: AsyncIterable<readonly WorldEvent[]>): Promise<number | undefined> {
  for await (const [event] of batches) if (event) return event.frame;
  return undefined;
}

async function frameOfMatch(recording: Recording, text: string): Promise<number> {
  const frame = await firstOf(filterEvents(recording, requireFilter(text)));
  if (frame !== undefined) return frame;
  throw new InputError(`no event matches "${text}"`, { file: recording.manifest.title });
}

async function align(
  a: Recording,
  b: Recording,
  matching: Matching,
  options: CompareOptions,
): Promise<Alignment> {
  const { mode = "auto", offset, on } = options.alignment ?? {};
  if (mode === "time") {
    const untimed = [a, b].find(
      ({ manifest }) => manifest.durationSeconds === null && manifest.frameRate === null,
    );
    if (untimed) throw new InputError("it has no clock to align by", { file: untimed.manifest.title });
    return { mode, offset: offset ?? 0, basis: "by time" };
  }
  if (mode === "frame") return { mode, offset: Math.round(offset ?? 0), basis: "by frame" };
  if (offset !== undefined) {
    return {
      mode,
      offset: Math.round(offset),
      basis: mode === "auto" ? "automatically" : "on a chosen event",
    };
  }
  if (mode === "event") {
    if (!on?.trim())
      throw new InputError("to align on an event, give a filter that finds it, such as arm:teleport");
    const [inA, inB] = [await frameOfMatch(a, on), await frameOfMatch(b, on)];
    return { mode, offset: inB - inA, basis: `on the first match of "${on}"` };
  }
  const voted = await votedOffset(a, b, matching);
  if (voted !== undefined) return { mode, offset: voted, basis: "on the events that they share" };
  const [inA = 0, inB = 0] = [await firstOf(a.read()), await firstOf(b.read())];
  return {
    mode,
    offset: inB - inA,
    basis: "on their first events, as no stretch of one is found in the other",
  };
}

function chooseMatches(a: Directory, b: Directory, chosen: readonly Match[]): readonly Match[] {
  for (const [side, { entities }] of [
    ["a", a],
    ["b", b],
  ] as const) {
    const free = new Set(entities.map(({ guid }) => guid));
    for (const match of chosen) {
      if (free.delete(match[side])) continue;
      const fault = entities.some(({ guid }) => guid === match[side]) ? "is matched twice" : "is no entity";
      throw new InputError(`${formatId(match[side])} ${fault} in run ${side.toUpperCase()}`);
    }
  }
  // A log that names no GUID has one mover, under a made-up one.
  const [[soleA, moreA], [soleB, moreB]] = [a.entities, b.entities];
  if (chosen.length > 0 || !soleA || !soleB || moreA || moreB || soleA.guid === soleB.guid) return chosen;
  return soleA.placeholder || soleB.placeholder ? [{ a: soleA.guid, b: soleB.guid }] : [];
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
): Promise<Side> {
  const [mine, theirs] = [wholeOf(own), wholeOf(other)];
  const from = Math.max(mine.from, await frameAcross(other, own, toOwn, theirs.from));
  const to = Math.min(mine.to, await frameAcross(other, own, toOwn, Math.max(theirs.to, 0)));
  const records = (type: string): boolean => (directory.types[type as EventType] ?? 0) > 0;
  return { recording: own, overlap: { from, to }, records };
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

export const recordsCollisions = (side: Side): boolean => COLLISION_TYPES.some(side.records);

/** A debugger log has no entity, but its queries and contact planes stand beside another run's resolves. */
export function comparesCollisions(a: Side, b: Side): boolean {
  const unowned = (side: Side): boolean =>
    COLLISION_TYPES.some((type) => type !== "resolve" && side.records(type));
  return (unowned(a) || unowned(b)) && [a, b].every(recordsCollisions);
}

async function reasonApart(a: Side, b: Side, sharedEntities: number): Promise<string | null> {
  const [runA, runB] = [a.recording, b.recording];
  const empty = runA.eventCount === 0 || runB.eventCount === 0;
  const overlaps = a.overlap.from <= a.overlap.to;
  if (runA.id !== null && runA.id === runB.id && (overlaps || runA.frames === 0)) return null;
  if (sharedEntities > 0 || comparesCollisions(a, b) || (await sharesAny(runA, runB, itemsOf))) {
    return overlaps ? null : "Aligned so, the two runs have no frame in common.";
  }
  const onlyGeometry = empty || (runA.frames <= 1 && runB.frames <= 1);
  if (onlyGeometry && (await sharesAny(runA, runB, solidsOf))) return null;
  return "The two runs have nothing in common: no entity or item is in both. Match entities if their GUIDs differ.";
}

/** Lines two runs up and matches their entities. */
export async function pairRuns(
  runA: Recording,
  runB: Recording,
  options: CompareOptions = {},
): Promise<Pairing> {
  const [inA, inB] = [await runA.directory(), await runB.directory()];
  const matching = new Matching(chooseMatches(inA, inB, options.matches ?? []));
  const alignment = await align(runA, runB, matching, options);
  const a = await sideOf(runA, inA, runB, reversed(alignment));
  const b = await sideOf(runB, inB, runA, alignment);
  const guidsOfB = new Set<number | undefined>(inB.entities.map(({ guid }) => guid));
  const shared = inA.entities.filter(({ guid }) => guidsOfB.has(matching.inB(guid))).length;
  return {
    a,
    b,
    alignment,
    matching,
    tolerance: options.tolerance ?? DEFAULT_TOLERANCE,
    entities: { shared, onlyA: inA.entities.length - shared, onlyB: inB.entities.length - shared },
    apart: await reasonApart(a, b, shared),
  };
}
