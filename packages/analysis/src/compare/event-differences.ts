// What the end of a frame does not show: a packet that a later one replaced, and a value that came and went.
import type { Entity, EventType, WorldEvent } from "@dreamscope/core";
import { type Difference, describe, type PendingDifference, wasMissed } from "./difference";
import { EVENT_FIELDS, type EventField, SAMPLE_TYPES } from "./event-fields";
import type { Facet } from "./facets";
import type { Pairing } from "./pairing";
import type { Played } from "./playback";
import { EXACT } from "./quantities";

/** What people wrote beside a run is no part of it. */
const isRemark = (event: WorldEvent): boolean =>
  event.type === "marker" && ["note", "chat", "run", "comment"].includes(event.kind);

const isPaired = ({ event }: Played): boolean => EVENT_FIELDS.has(event.type) && !isRemark(event);

/** The event with the rest of its packet, and how many of the frame's events come before the entity's next packet. */
function packetOf(
  played: readonly Played[],
  one: Played | undefined,
): { events: WorldEvent[]; applied?: number } {
  if (!one) return { events: [] };
  const { type } = one.event;
  const at = played.indexOf(one);
  const startsPacket = ({ event }: Played): boolean => event.type === "position" || event.type === type;
  const next = played
    .slice(at + 1)
    .find((each) => each.event.frame === one.event.frame && startsPacket(each));
  const before = played.slice(0, at).findLast(startsPacket)?.event;
  const after = played.slice(at + 1).find((each) => each === next || each.event.type === "route")?.event;
  const position = type === "route" && before?.type === "position" ? [before] : [];
  const route = type === "position" && after?.type === "route" ? [after] : [];
  return { events: [...position, one.event, ...route], applied: next?.index };
}

/** An entity's events in one run, and one of them. */
type OneAmong = readonly [all: readonly Played[], one: Played | undefined];

function describePair(
  field: EventField,
  pairing: Pairing,
  [playedA, a]: OneAmong,
  [playedB, b]: OneAmong,
): Difference {
  const [inA, inB] = [packetOf(playedA, a), packetOf(playedB, b)];
  const values = [a && field.read(a.event), b && field.read(b.event, pairing.matching)] as const;
  const difference = describe(field, ...values, [inA.events, inB.events]);
  const lacking = a && b ? "" : ` Only ${a ? "A" : "B"} has this ${(a ?? b)?.event.type} event.`;
  return { ...difference, message: difference.message + lacking, event: inA.applied, eventB: inB.applied };
}

function differingFields(a: WorldEvent, b: WorldEvent, { matching, tolerance }: Pairing): EventField[] {
  return (EVENT_FIELDS.get(a.type) ?? []).filter(({ read, quantity }) => {
    const [inA, inB] = [read(a), read(b, matching)];
    return inA !== inB && inA !== undefined && inB !== undefined && !quantity.agree(inA, inB, tolerance);
  });
}

/** An event that the other run lacks is one difference: under its path in `state`, or else under its type. */
function fieldForLacking({ type }: WorldEvent): EventField {
  const inState = EVENT_FIELDS.get(type)?.find(({ path }) => !path.includes("."));
  return inState ?? { path: type, label: `A ${type} event`, quantity: EXACT, read: () => true };
}

type Pair = [a: Played | undefined, b: Played | undefined];

/** In order. Where one run has more, its events that fit none of the other's are the ones left alone. */
function pairUp(a: readonly Played[], b: readonly Played[], pairing: Pairing): Pair[] {
  const pairs: Pair[] = [];
  for (let [atA, atB] = [0, 0]; atA < a.length || atB < b.length; ) {
    const [inA, inB] = [a[atA], b[atB]];
    const surplus = a.length - atA - (b.length - atB);
    const together =
      inA && inB && (surplus === 0 || differingFields(inA.event, inB.event, pairing).length === 0);
    pairs.push([
      together || surplus > 0 ? a[atA++] : undefined,
      together || surplus < 0 ? b[atB++] : undefined,
    ]);
  }
  return pairs;
}

/** Pairs the events of one entity, type by type. Outside the same stretch, only types that come equally often. */
export function eventDifferences(
  playedA: readonly Played[],
  playedB: readonly Played[],
  pairing: Pairing,
  sameStretch: boolean,
): PendingDifference[] {
  const [allA, allB] = [playedA.filter(isPaired), playedB.filter(isPaired)];
  if (allA.length + allB.length === 0) return [];
  const fieldsAtFault = ([a, b]: Pair): EventField[] => {
    if (a && b) return differingFields(a.event, b.event, pairing);
    if (a) return wasMissed(a.event, pairing.a, pairing.b) ? [fieldForLacking(a.event)] : [];
    return b && wasMissed(b.event, pairing.b, pairing.a) ? [fieldForLacking(b.event)] : [];
  };
  const ofType = (all: Played[], type: EventType) => all.filter(({ event }) => event.type === type);
  return [...new Set([...allA, ...allB].map(({ event }) => event.type))].flatMap((type) => {
    const [inA, inB] = [ofType(allA, type), ofType(allB, type)];
    if (!sameStretch && inA.length !== inB.length) return [];
    return pairUp(inA, inB, pairing).flatMap(([a, b]) =>
      fieldsAtFault([a, b]).map(
        (field): PendingDifference => [
          field.path,
          () => describePair(field, pairing, [playedA, a], [playedB, b]),
        ],
      ),
    );
  });
}

function repeatsASample(played: readonly Played[]): boolean {
  return played.some(
    ({ event }, at) =>
      SAMPLE_TYPES.has(event.type) && played.findIndex((each) => each.event.type === event.type) < at,
  );
}

/** The values that an entity had within the frame in one run, and at no point of the frame in the other. */
export function passingDifferences(
  facets: readonly Facet<Entity>[],
  playedA: readonly Played[],
  playedB: readonly Played[],
  { tolerance }: Pairing,
  [endA, endB]: readonly (Entity | undefined)[],
): PendingDifference[] {
  if (!endA || !endB || !(repeatsASample(playedA) || repeatsASample(playedB))) return [];
  return facets.flatMap((facet): PendingDifference[] => {
    const { read, origin, quantity } = facet;
    const isSampled = (entity: Entity | undefined): entity is Entity =>
      entity !== undefined && read(entity) !== undefined && SAMPLE_TYPES.has(origin(entity)?.type ?? "");
    if (!isSampled(endA) || !isSampled(endB)) return [];
    const onlyIn = (
      own: readonly Played[],
      other: readonly Played[],
      otherEnd: Entity,
    ): Entity | undefined => {
      const others = [otherEnd, ...other.map(({ before }) => before)].filter(isSampled);
      return own
        .flatMap(({ event, after }) => (isSampled(after) && origin(after) === event ? [after] : []))
        .find((entity) => !others.some((each) => quantity.agree(read(entity), read(each), tolerance)));
    };
    const [inA, inB] = [onlyIn(playedA, playedB, endB), onlyIn(playedB, playedA, endA)];
    if (!inA && !inB) return [];
    const [a, b] = [inA ?? endA, inB ?? endB];
    const within = { ...facet, label: `${facet.label}, within the frame` };
    return [[facet.path, () => describe(within, read(a), read(b), [[origin(a)], [origin(b)]])]];
  });
}
