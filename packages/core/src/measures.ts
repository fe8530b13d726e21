// Every number that can be read off an entity. The inspector, plots, filters, pins and comparisons share
// this table, so a name means the same in each. Where `state` has the number, the name is its path there.
import { leashOffsetOf, playerOf, serverEventOf, serverPlaceOf, shownPlaceOf } from "./entity";
import type { WorldEvent } from "./events/event";
import { distanceBetween, type Place } from "./place";
import { headingOf } from "./rotation";
import { length, type Vec3 } from "./vector";
import type { Entity, Slot, World } from "./world";

export interface Measure {
  readonly label: string;
  readonly unit: "m" | "m/s" | "°" | "×" | "";
  /** Undefined when the recording does not say. */
  readonly read: (entity: Entity, world: World) => number | undefined;
  /** The event that the number comes from, for its provenance. */
  readonly origin: (entity: Entity) => WorldEvent | undefined;
}

const sizeOf = (v?: Vec3): number | undefined => v && length(v);
const span = (from?: Place, to?: Place): number | undefined => from && to && distanceBetween(from, to);

function measure(
  label: string,
  unit: Measure["unit"],
  slot: Slot | Measure["origin"],
  read: Measure["read"],
) {
  return { label, unit, read, origin: typeof slot === "string" ? (entity: Entity) => entity[slot] : slot };
}

function distanceToPlayer(entity: Entity, world: World): number | undefined {
  const player = playerOf(world);
  return player && span(shownPlaceOf(player), shownPlaceOf(entity));
}

export const MEASURES = {
  "body.x": measure("Body x", "m", "body", (e) => e.body?.place.x),
  "body.y": measure("Body y", "m", "body", (e) => e.body?.place.y),
  "body.z": measure("Body z", "m", "body", (e) => e.body?.place.z),
  "body.heading": measure("Heading", "°", "body", (e) => e.body?.rotation && headingOf(e.body.rotation)),
  "body.speed": measure("Speed", "m/s", "body", (e) => sizeOf(e.body?.velocity)),
  "serverPosition.x": measure("Server x", "m", serverEventOf, (e) => serverPlaceOf(e)?.x),
  "serverPosition.y": measure("Server y", "m", serverEventOf, (e) => serverPlaceOf(e)?.y),
  "serverPosition.z": measure("Server z", "m", serverEventOf, (e) => serverPlaceOf(e)?.z),
  drift: measure("Body to server", "m", "body", (e) => span(e.body?.place, serverPlaceOf(e))),
  distance: measure("Distance to player", "m", (e) => e.body ?? serverEventOf(e), distanceToPlayer),
  "route.playerDistance": measure("Packet to player", "m", "route", (e) => e.route?.playerDistance),
  "route.bodyToTarget": measure("Body to target", "m", "route", (e) => e.route?.bodyToTarget),
  "route.jump": measure("Snap length", "m", "route", (e) => span(e.route?.from, e.route?.to)),
  "queue.depth": measure("Queue depth", "", "queue", (e) => e.queue?.depth),
  "queue.failCount": measure("Fail count", "", "queue", (e) => e.queue?.failCount),
  "queue.stallTicks": measure("Stall window", "", "step", (e) => e.step?.stallTicks),
  "leash.offset": measure("Leash offset", "m", "leash", leashOffsetOf),
  "leash.start": measure("Leash start", "m", "leash", (e) => e.leash?.start),
  "leash.max": measure("Leash max", "m", "leash", (e) => e.leash?.max),
  "leash.brake": measure("Brake", "×", "step", (e) => e.step?.brake),
  "step.wanted": measure("Wanted step", "m", "step", (e) => sizeOf(e.step?.wanted)),
  "step.braked": measure("Braked step", "m", "step", (e) => sizeOf(e.step?.braked)),
  "resolve.wanted": measure("Wanted move", "m", "resolve", (e) => span(e.resolve?.from, e.resolve?.wanted)),
  "resolve.achieved": measure("Achieved move", "m", "resolve", (e) => span(e.resolve?.from, e.resolve?.to)),
  "resolve.rise": measure(
    "Height gained",
    "m",
    "resolve",
    (e) => e.resolve && e.resolve.to.z - e.resolve.from.z,
  ),
} as const satisfies Record<string, Measure>;

export type MeasureName = keyof typeof MEASURES;

export const isMeasureName = (name: string): name is MeasureName => Object.hasOwn(MEASURES, name);
