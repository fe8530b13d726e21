import {
  type Entity,
  type EventOf,
  entityEvents,
  type Frame,
  type Guid,
  type WorldEvent,
} from "@dreamscope/core";
import { type Facet, ITEM_FACETS } from "./facets";
import type { Pairing, Side } from "./pairing";
import { EXACT } from "./quantities";

export interface Difference {
  readonly path: string;
  readonly a: unknown;
  readonly b: unknown;
  readonly message: string;
  /** The events that each run's value comes from. For a packet, its `position` and its `route`. */
  readonly eventsA: readonly WorldEvent[];
  readonly eventsB: readonly WorldEvent[];
  /** How many of the frame's events to apply to see it in each run; absent for all. */
  readonly event?: number;
  readonly eventB?: number;
}

/** Where two runs differ. `frame` and `guid` are A's, but for an entity that only B has. */
export interface Divergence extends Difference {
  readonly frame: Frame;
  readonly frameB: Frame;
  readonly guid: Guid | null;
}

export type Described = Pick<Facet<never>, "path" | "label" | "quantity">;

/** The events behind a value in A and in B. */
export type Origins = readonly [
  a: readonly (WorldEvent | undefined)[],
  b: readonly (WorldEvent | undefined)[],
];

export function describe(
  { path, label, quantity }: Described,
  a: unknown,
  b: unknown,
  [originsA, originsB]: Origins = [[], []],
): Difference {
  const show = (value: unknown, other: unknown): string =>
    value === undefined ? "not set" : quantity.show(value, other);
  const json = (value: unknown): unknown => (value === undefined ? null : quantity.json(value));
  const gap = a !== undefined && b !== undefined ? quantity.gap?.(a, b) : undefined;
  return {
    path,
    a: json(a),
    b: json(b),
    message: `${label}: ${show(a, b)} in A, ${show(b, a)} in B${gap ? ` (${gap})` : ""}.`,
    eventsA: originsA.filter((event) => event !== undefined),
    eventsB: originsB.filter((event) => event !== undefined),
  };
}

/** A run lacks a value only if it was recording when the other got it, and records such events at all. */
export function wasMissed(event: WorldEvent | undefined, own: Side, other: Side): boolean {
  return event !== undefined && event.frame >= firstSharedFrame(own, other) && other.records(event.type);
}

/** A run that joins late may open with a snapshot of what the other learnt long before. */
const firstSharedFrame = (own: Side, other: Side): number =>
  own.overlap.from + (own.overlap.from === 0 && other.overlap.from > 0 ? 1 : 0);

function differs<Holder>(facet: Facet<Holder>, a: Holder, b: Holder, pairing: Pairing): boolean {
  const [inA, inB] = [facet.read(a), facet.read(b)];
  if (inA === inB) return false;
  if (inA !== undefined && inB !== undefined) return !facet.quantity.agree(inA, inB, pairing.tolerance);
  // An event without the field says that it is unknown, not that it differs.
  if (inB === undefined) return !facet.origin(b) && wasMissed(facet.origin(a), pairing.a, pairing.b);
  return !facet.origin(a) && wasMissed(facet.origin(b), pairing.b, pairing.a);
}

/** The paths that differ, each with its description still to be made: most are known already. */
export type Differences = Map<string, () => Difference>;
export type PendingDifference = readonly [path: string, describe: () => Difference];

export function differencesIn<Holder>(
  facets: readonly Facet<Holder>[],
  a: Holder,
  b: Holder,
  pairing: Pairing,
): Differences | undefined {
  let found: Differences | undefined;
  for (const facet of facets) {
    if (!differs(facet, a, b, pairing)) continue;
    found ??= new Map();
    found.set(facet.path, () =>
      describe(facet, facet.read(a), facet.read(b), [[facet.origin(a)], [facet.origin(b)]]),
    );
  }
  return found;
}

function absence(
  label: string,
  inA: WorldEvent[] | undefined,
  inB: WorldEvent[] | undefined,
  pairing: Pairing,
): Differences | undefined {
  const [own, other] = inA ? [pairing.a, pairing.b] : [pairing.b, pairing.a];
  const events = inA ?? inB ?? [];
  // Where both have recorded from the start, the one without it has deleted it or never had it.
  const joinedLate = own.overlap.from > 0 || other.overlap.from > 0;
  const missed = (event: WorldEvent) =>
    joinedLate ? wasMissed(event, own, other) : other.records(event.type);
  if (!events.some(missed)) return undefined;
  const facet = { path: "exists", label, quantity: EXACT } as Described;
  return new Map([[facet.path, () => describe(facet, inA !== undefined, inB !== undefined)]]);
}

export function entityDifferences(
  facets: readonly Facet<Entity>[],
  a: Entity | undefined,
  b: Entity | undefined,
  pairing: Pairing,
): Differences | undefined {
  if (a && b) return differencesIn(facets, a, b, pairing);
  return absence("In the world", a && entityEvents(a), b && entityEvents(b), pairing);
}

type Item = EventOf<"inventory">;

/** B's item with its holders under the GUIDs that they have in A. */
export function asItemOfA(item: Item, { matching }: Pairing): Item {
  const { container, wielder } = item;
  return {
    ...item,
    container: container && matching.inA(container),
    wielder: wielder && matching.inA(wielder),
  };
}

export function itemDifferences(
  a: Item | undefined,
  b: Item | undefined,
  pairing: Pairing,
): Differences | undefined {
  if (a && b) return differencesIn(ITEM_FACETS, a, asItemOfA(b, pairing), pairing);
  return absence("In the object table", a && [a], b && [b], pairing);
}
