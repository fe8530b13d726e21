// An object literal is built several times faster than an object filled in by name, and gives every event of
// a type one shape. The browser's policy forbids compiling these at run time, so the hot types are spelled out.
import type { EventType } from "@dreamscope/core";
import type { RowCodec, Struct } from "./codecs";
import type { Row } from "./flat-rows";
import { FLAT } from "./points";

/** Makes an event from the rows of its envelope and of its own members. */
export type Builder = (envelope: readonly unknown[], row: Row) => Struct;

// biome-ignore format: a member to a line would hide that these are tables
const BUILDERS: Partial<Record<EventType, Builder>> = {
  body: (e, r) => ({
    type: "body", frame: e[0], provenance: e[1], time: e[2], source: e[3], record: e[4],
    guid: r.plain(0), place: r.any(1), rotation: r.any(2), cause: r.plain(3), contact: r.plain(4), onWalkable: r.plain(5), velocity: r.any(6),
  }),
  step: (e, r) => ({
    type: "step", frame: e[0], provenance: e[1], time: e[2], source: e[3], record: e[4],
    guid: r.plain(0), wanted: r.any(1), braked: r.any(2), driver: r.plain(3), contact: r.plain(4), brake: r.any(5), leashOffset: r.any(6),
    stallTicks: r.plain(7),
  }),
  position: (e, r) => ({
    type: "position", frame: e[0], provenance: e[1], time: e[2], source: e[3], record: e[4],
    guid: r.plain(0), place: r.any(1), rotation: r.any(2), cause: r.plain(3), grounded: r.plain(4), velocity: r.any(5), gate: r.plain(6),
    refusal: r.plain(7), teleportAdvanced: r.plain(8), stamps: r.plain(9), stored: r.plain(10),
  }),
  route: (e, r) => ({
    type: "route", frame: e[0], provenance: e[1], time: e[2], source: e[3], record: e[4],
    guid: r.plain(0), arm: r.plain(1), disposition: r.plain(2), role: r.plain(3), hasPlayer: r.plain(4), hasCell: r.plain(5),
    teleportAdvanced: r.plain(6), grounded: r.plain(7), bodyContact: r.plain(8), firstPacket: r.plain(9), willTick: r.plain(10),
    sticky: r.plain(11), playerDistance: r.any(12), bodyToTarget: r.any(13), farDistance: r.any(14), snapDistance: r.any(15),
    steps: r.plain(16), effect: r.plain(17), placement: r.plain(18), placementFlags: r.plain(19), superseded: r.plain(20), from: r.any(21),
    to: r.any(22),
  }),
  queue: (e, r) => ({
    type: "queue", frame: e[0], provenance: e[1], time: e[2], source: e[3], record: e[4],
    guid: r.plain(0), depth: r.plain(1), waypoints: r.plain(2), failCount: r.plain(3), change: r.plain(4), pruned: r.plain(5), dropped: r.plain(6),
    clearedBy: r.plain(7),
  }),
  leash: (e, r) => ({
    type: "leash", frame: e[0], provenance: e[1], time: e[2], source: e[3], record: e[4],
    guid: r.plain(0), armed: r.plain(1), anchor: r.any(2), start: r.any(3), max: r.any(4), offset: r.any(5),
  }),
  presence: (e, r) => ({
    type: "presence", frame: e[0], provenance: e[1], time: e[2], source: e[3], record: e[4],
    guid: r.plain(0), drawn: r.plain(1), solid: r.plain(2), presentedCell: r.plain(3), shadow: r.any(4),
  }),
  entity: (e, r) => ({
    type: "entity", frame: e[0], provenance: e[1], time: e[2], source: e[3], record: e[4],
    generation: r.plain(0), sequence: r.plain(1), edge: r.plain(2), guid: r.plain(3), localId: r.plain(4), incarnation: r.plain(5), cell: r.plain(6),
    physicsState: r.plain(7), place: r.any(8), rotation: r.any(9), parent: r.plain(10), cause: r.plain(11), replacedInPlace: r.plain(12),
  }),
};

/** The type's builder, unless core's layout has moved on from it. */
export function builderFor(type: EventType, envelope: RowCodec, rows: RowCodec): Builder | undefined {
  const builder = BUILDERS[type];
  const flat = rows.members.filter(({ form }) => form !== FLAT.none).map(({ column }) => column);
  const probe = builder?.(envelope.names, {
    any: (column) => rows.names[column],
    plain: (column) => (flat.includes(column) ? undefined : rows.names[column]),
  });
  return [...envelope.names, ...rows.names].every((name) => probe?.[name] === name) ? builder : undefined;
}
