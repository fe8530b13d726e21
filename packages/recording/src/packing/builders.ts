// An object literal is built several times faster than an object filled in by name, and gives every event of
// a type one shape. The browser's policy forbids compiling these at run time, so the hot types are spelled out.
import type { EventType } from "@dreamscope/core";
import type { Struct } from "./codecs";

/** Makes an event from the rows of its envelope and of its own members. */
export type Builder = (envelope: readonly unknown[], row: readonly unknown[]) => Struct;

// biome-ignore format: a member to a line would hide that these are tables
const BUILDERS: Partial<Record<EventType, Builder>> = {
  body: (e, r) => ({
    type: "body", frame: e[0], provenance: e[1], time: e[2], source: e[3], record: e[4],
    guid: r[0], place: r[1], rotation: r[2], cause: r[3], contact: r[4], onWalkable: r[5], velocity: r[6],
  }),
  step: (e, r) => ({
    type: "step", frame: e[0], provenance: e[1], time: e[2], source: e[3], record: e[4],
    guid: r[0], wanted: r[1], braked: r[2], driver: r[3], contact: r[4], brake: r[5], leashOffset: r[6],
    stallTicks: r[7],
  }),
  position: (e, r) => ({
    type: "position", frame: e[0], provenance: e[1], time: e[2], source: e[3], record: e[4],
    guid: r[0], place: r[1], rotation: r[2], cause: r[3], grounded: r[4], velocity: r[5], gate: r[6],
    refusal: r[7], teleportAdvanced: r[8], stamps: r[9], stored: r[10],
  }),
  route: (e, r) => ({
    type: "route", frame: e[0], provenance: e[1], time: e[2], source: e[3], record: e[4],
    guid: r[0], arm: r[1], disposition: r[2], role: r[3], hasPlayer: r[4], hasCell: r[5],
    teleportAdvanced: r[6], grounded: r[7], bodyContact: r[8], firstPacket: r[9], willTick: r[10],
    sticky: r[11], playerDistance: r[12], bodyToTarget: r[13], farDistance: r[14], snapDistance: r[15],
    steps: r[16], effect: r[17], placement: r[18], placementFlags: r[19], superseded: r[20], from: r[21],
    to: r[22],
  }),
  queue: (e, r) => ({
    type: "queue", frame: e[0], provenance: e[1], time: e[2], source: e[3], record: e[4],
    guid: r[0], depth: r[1], waypoints: r[2], failCount: r[3], change: r[4], pruned: r[5], dropped: r[6],
    clearedBy: r[7],
  }),
  leash: (e, r) => ({
    type: "leash", frame: e[0], provenance: e[1], time: e[2], source: e[3], record: e[4],
    guid: r[0], armed: r[1], anchor: r[2], start: r[3], max: r[4], offset: r[5],
  }),
  presence: (e, r) => ({
    type: "presence", frame: e[0], provenance: e[1], time: e[2], source: e[3], record: e[4],
    guid: r[0], drawn: r[1], solid: r[2], presentedCell: r[3], shadow: r[4],
  }),
  entity: (e, r) => ({
    type: "entity", frame: e[0], provenance: e[1], time: e[2], source: e[3], record: e[4],
    generation: r[0], sequence: r[1], edge: r[2], guid: r[3], localId: r[4], incarnation: r[5], cell: r[6],
    physicsState: r[7], place: r[8], rotation: r[9], parent: r[10], cause: r[11], replacedInPlace: r[12],
  }),
};

/** The type's builder, unless core's layout has moved on from it. */
export function builderFor(
  type: EventType,
  envelope: readonly string[],
  members: readonly string[],
): Builder | undefined {
  const builder = BUILDERS[type];
  const probe = builder?.(envelope, members);
  return [...envelope, ...members].every((name) => probe?.[name] === name) ? builder : undefined;
}
