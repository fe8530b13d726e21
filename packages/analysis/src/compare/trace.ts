// A normalised trace is a run's deltas in commit order, without what two hosts may rightly number differently:
// frames and times go; generations and local IDs are counted by first appearance; and a sequence number only
// says whether it rose, as other streams draw on the same counter.
import { type Delta, eventToJson, formatId, type Guid, isDelta, type Place } from "@dreamscope/core";
import { frameAcross, reversed } from "./clocks";
import type { Divergence } from "./difference";
import type { Pairing, Side } from "./pairing";
import { PLACE } from "./quantities";

export interface DeltaDifference extends Divergence {
  /** Its place in the traces, from 0. */
  readonly index: number;
  /** As the event log writes them; null where a trace has ended. */
  readonly deltaA: Record<string, unknown> | null;
  readonly deltaB: Record<string, unknown> | null;
}

interface Entry {
  readonly delta: Delta;
  readonly normal: Record<string, unknown>;
}

const FIELDS = [
  ...[
    "type",
    "edge",
    "guid",
    "generation",
    "sequence",
    "incarnation",
    "localId",
    "cell",
    "place",
    "physicsState",
  ],
  ...["parent", "container", "slot", "wielder", "equipLocation", "stackSize", "value", "name", "cause"],
];
const GUID_FIELDS = ["guid", "parent", "container", "wielder"];

function ordinalIn<Key>(seen: Map<Key, number>, key: Key): number {
  const ordinal = seen.get(key) ?? seen.size;
  seen.set(key, ordinal);
  return ordinal;
}

async function* traceOf(
  side: Side,
  from: number,
  rename: (guid: Guid) => number,
): AsyncGenerator<Entry, undefined> {
  const generations = new Map<number, number>();
  const localIds = new Map<number, number>();
  let previous: Delta | undefined;
  for await (const batch of side.recording.read({ from, to: side.overlap.to }, ["entity", "inventory"])) {
    for (const delta of batch.filter(isDelta)) {
      const normal: Record<string, unknown> = {
        ...delta,
        generation: ordinalIn(generations, delta.generation),
      };
      normal.sequence =
        !previous || previous.generation !== delta.generation || delta.sequence > previous.sequence;
      // A log without local IDs writes 0, which is unknown and not one ID for all.
      if (delta.type === "entity")
        normal.localId = delta.localId ? ordinalIn(localIds, delta.localId) : undefined;
      for (const field of GUID_FIELDS) normal[field] &&= rename(normal[field] as Guid);
      previous = delta;
      yield { delta, normal };
    }
  }
}

function differingField({ normal: a }: Entry, { normal: b }: Entry, tolerance: number): string | undefined {
  return FIELDS.find((field) => {
    if (a[field] === b[field] || a[field] === undefined || b[field] === undefined) return false;
    return field !== "place" || !PLACE.agree(a.place as Place, b.place as Place, tolerance);
  });
}

function summary(delta: Delta | undefined): string {
  if (!delta) return "none";
  return `${delta.type} ${delta.edge}${delta.guid ? ` of ${formatId(delta.guid)}` : ""} (frame ${delta.frame})`;
}

async function describe(
  pairing: Pairing,
  index: number,
  field: string,
  a?: Delta,
  b?: Delta,
): Promise<DeltaDifference> {
  const [runA, runB] = [pairing.a.recording, pairing.b.recording];
  const [deltaA = null, deltaB = null] = [a, b].map((delta) => delta && eventToJson(delta));
  // It shows at the earlier of the two: the other run has by then failed to publish it.
  const framesInA = [a?.frame, b && (await frameAcross(runB, runA, reversed(pairing.alignment), b.frame))];
  const frame = Math.min(...framesInA.filter((each) => each !== undefined)) as Divergence["frame"];
  const [inA, inB] = [deltaA?.[field] ?? null, deltaB?.[field] ?? null];
  const alike = a && b && !["type", "edge", "guid"].includes(field);
  const asText = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value));
  return {
    frame,
    frameB: await frameAcross(runA, runB, pairing.alignment, frame),
    guid: (a?.frame === frame ? a.guid : b && (pairing.matching.inA(b.guid) ?? b.guid)) || null,
    path: `delta.${field}`,
    a: inA,
    b: inB,
    message: alike
      ? `Delta ${index + 1}, ${summary(a)}: ${field} is ${asText(inA)} in A, ${asText(inB)} in B.`
      : `Delta ${index + 1}: ${summary(a)} in A, ${summary(b)} in B.`,
    eventsA: a ? [a] : [],
    eventsB: b ? [b] : [],
    index,
    deltaA,
    deltaB,
  };
}

/** Null when the traces agree, or when only one of the runs has a delta stream. */
export async function firstDifferingDelta(pairing: Pairing): Promise<DeltaDifference | null> {
  const { a, b, matching, tolerance } = pairing;
  if (pairing.apart || ![a, b].every((side) => side.records("entity") || side.records("inventory")))
    return null;
  // A run that joins late may open by registering all that the other has long held.
  const skipped = a.overlap.from !== b.overlap.from && (await joinsLate(pairing)) ? 1 : 0;
  const traceA = traceOf(a, a.overlap.from + skipped, (guid) => guid);
  const traceB = traceOf(b, b.overlap.from + skipped, (guid) => matching.inA(guid) ?? -guid);
  try {
    for (let index = 0; ; index++) {
      const [{ value: inA }, { value: inB }] = [await traceA.next(), await traceB.next()];
      if (!inA && !inB) return null;
      const field = inA && inB ? differingField(inA, inB, tolerance) : "edge";
      if (!field) continue;
      const damaged = (side: Side, entry?: Entry) =>
        side.recording.gaps.some(({ from }) => from <= (entry?.delta.frame ?? side.overlap.to));
      return damaged(a, inA) || damaged(b, inB)
        ? null
        : await describe(pairing, index, field, inA?.delta, inB?.delta);
    }
  } finally {
    await traceA.return(undefined);
    await traceB.return(undefined);
  }
}

async function joinsLate({ a, b }: Pairing): Promise<boolean> {
  const early = a.overlap.from > b.overlap.from ? a : b;
  for await (const batch of early.recording.read({ to: early.overlap.from - 1 }, ["entity", "inventory"])) {
    if (batch.length > 0) return true;
  }
  return false;
}
