// An object literal is built several times faster than an object filled in by name, and gives every event of
// a type one shape. The browser's policy forbids compiling these at run time, so the hot types are spelled out.
import type { EventType } from "./event";

/** The members that every event has, in the order in which a builder takes them. */
export const ENVELOPE = ["frame", "provenance", "time", "source", "record"];

/** An event's own members, by their position in its layout. A builder asks for each once, in that order. */
export interface Row {
  /** Quicker, but not for a float or a point. */
  plain(column: number): unknown;
  any(column: number): unknown;
}

export type Builder = (envelope: readonly unknown[], row: Row) => Record<string, unknown>;

// biome-ignore format: a member to a line would hide that these are tables
const BUILDERS: Partial<Record<EventType, Builder>> = {
  body: (e, r) => ({
    type: "body", frame: e[0], provenance: e[1], time: e[2], source: e[3], record: e[4],
    guid: r.plain(0), place: r.any(1), rotation: r.any(2), cause: r.plain(3), contact: r.plain(4),
    onWalkable: r.plain(5), velocity: r.any(6),
  }),
  step: (e, r) => ({
    type: "step", frame: e[0], provenance: e[1], time: e[2], source: e[3], record: e[4],
    guid: r.plain(0), wanted: r.any(1), braked: r.any(2), driver: r.plain(3), contact: r.plain(4),
    brake: r.any(5), leashOffset: r.any(6), stallTicks: r.plain(7),
  }),
  position: (e, r) => ({
    type: "position", frame: e[0], provenance: e[1], time: e[2], source: e[3], record: e[4],
    guid: r.plain(0), place: r.any(1), rotation: r.any(2), cause: r.plain(3), grounded: r.plain(4),
    velocity: r.any(5), gate: r.plain(6), refusal: r.plain(7), teleportAdvanced: r.plain(8),
    stamps: r.plain(9), stored: r.plain(10), staleCause: r.plain(11),
  }),
  route: (e, r) => ({
    type: "route", frame: e[0], provenance: e[1], time: e[2], source: e[3], record: e[4],
    guid: r.plain(0), arm: r.plain(1), disposition: r.plain(2), role: r.plain(3), hasPlayer: r.plain(4),
    hasCell: r.plain(5), teleportAdvanced: r.plain(6), grounded: r.plain(7), bodyContact: r.plain(8),
    firstPacket: r.plain(9), willTick: r.plain(10), sticky: r.plain(11), playerDistance: r.any(12),
    bodyToTarget: r.any(13), farDistance: r.any(14), snapDistance: r.any(15), steps: r.plain(16),
    effect: r.plain(17), placement: r.plain(18), placementFlags: r.plain(19), superseded: r.plain(20),
    from: r.any(21), to: r.any(22), hookRan: r.plain(23), armModelled: r.plain(24), modelChoice: r.plain(25),
  }),
  queue: (e, r) => ({
    type: "queue", frame: e[0], provenance: e[1], time: e[2], source: e[3], record: e[4],
    guid: r.plain(0), depth: r.plain(1), waypoints: r.plain(2), failCount: r.plain(3), change: r.plain(4),
    pruned: r.plain(5), dropped: r.plain(6), clearedBy: r.plain(7),
  }),
  leash: (e, r) => ({
    type: "leash", frame: e[0], provenance: e[1], time: e[2], source: e[3], record: e[4],
    guid: r.plain(0), armed: r.plain(1), anchor: r.any(2), start: r.any(3), max: r.any(4), offset: r.any(5),
  }),
  presence: (e, r) => ({
    type: "presence", frame: e[0], provenance: e[1], time: e[2], source: e[3], record: e[4],
    guid: r.plain(0), drawn: r.plain(1), solid: r.plain(2), presentedCell: r.plain(3), shadow: r.any(4),
    noBody: r.plain(5),
  }),
  entity: (e, r) => ({
    type: "entity", frame: e[0], provenance: e[1], time: e[2], source: e[3], record: e[4],
    generation: r.plain(0), sequence: r.plain(1), edge: r.plain(2), guid: r.plain(3), localId: r.plain(4),
    incarnation: r.plain(5), cell: r.plain(6), physicsState: r.plain(7), place: r.any(8),
    rotation: r.any(9), parent: r.plain(10), cause: r.plain(11), replacedInPlace: r.plain(12),
  }),
  identity: (e, r) => ({
    type: "identity", frame: e[0], provenance: e[1], time: e[2], source: e[3], record: e[4],
    guid: r.plain(0), name: r.plain(1), kind: r.plain(2), incarnation: r.plain(3), placeholder: r.plain(4),
    classId: r.plain(5), scale: r.any(6), radius: r.any(7), height: r.any(8), setup: r.plain(9),
    behaviour: r.plain(10),
  }),
  physics: (e, r) => ({
    type: "physics", frame: e[0], provenance: e[1], time: e[2], source: e[3], record: e[4],
    guid: r.plain(0), state: r.plain(1),
  }),
  motion: (e, r) => ({
    type: "motion", frame: e[0], provenance: e[1], time: e[2], source: e[3], record: e[4],
    guid: r.plain(0), kind: r.plain(1), forward: r.plain(2), forwardSpeed: r.any(3),
    sidestepSpeed: r.any(4), turnSpeed: r.any(5), stickTo: r.plain(6), target: r.plain(7),
    destination: r.any(8), options: r.plain(9), speed: r.any(10), runRate: r.any(11),
    stopDistance: r.any(12), runThreshold: r.any(13), heading: r.any(14), forwardCommand: r.plain(15),
    autonomous: r.plain(16),
  }),
  command: (e, r) => ({
    type: "command", frame: e[0], provenance: e[1], time: e[2], source: e[3], record: e[4],
    guid: r.plain(0), action: r.plain(1), place: r.any(2), rotation: r.any(3), grounded: r.plain(4),
    velocity: r.any(5), keys: r.plain(6),
  }),
  message: (e, r) => ({
    type: "message", frame: e[0], provenance: e[1], time: e[2], source: e[3], record: e[4],
    direction: r.plain(0), opcode: r.plain(1), name: r.plain(2), guid: r.plain(3), fields: r.plain(4),
    size: r.plain(5), outerOpcode: r.plain(6), decoded: r.plain(7),
  }),
};

/** The type's builder, unless the layout has moved on from it. `isPlain` says which columns `plain` may read. */
export function builderFor(
  type: EventType,
  envelope: readonly string[],
  members: readonly string[],
  isPlain: (column: number) => boolean = () => true,
): Builder | undefined {
  const builder = BUILDERS[type];
  const probe = builder?.(envelope, {
    any: (column) => members[column],
    plain: (column) => isPlain(column) && members[column],
  });
  return [...envelope, ...members].every((name) => probe?.[name] === name) ? builder : undefined;
}
