// The reverse of core's builders. Reading members by name is several times faster than walking an event, as long
// as each place in the code sees one type, so the types that make up most of a recording are written out.
import { ENVELOPE, type EventOf, type EventType, type WorldEvent } from "@dreamscope/core";

/** Puts the type, the envelope and the event's own members in `row`, in the order of their layout. */
export type Spread<Event = WorldEvent> = (event: Event, row: unknown[]) => void;

// biome-ignore format: a member to a line would hide that these are tables
const SPREADS: { readonly [Type in EventType]?: Spread<EventOf<Type>> } = {
  body(e, row) {
    row[0] = e.type; row[1] = e.frame; row[2] = e.provenance; row[3] = e.time;
    row[4] = e.source; row[5] = e.record; row[6] = e.guid; row[7] = e.place;
    row[8] = e.rotation; row[9] = e.cause; row[10] = e.contact; row[11] = e.onWalkable;
    row[12] = e.velocity;
  },
  step(e, row) {
    row[0] = e.type; row[1] = e.frame; row[2] = e.provenance; row[3] = e.time;
    row[4] = e.source; row[5] = e.record; row[6] = e.guid; row[7] = e.wanted;
    row[8] = e.braked; row[9] = e.driver; row[10] = e.contact; row[11] = e.brake;
    row[12] = e.leashOffset; row[13] = e.stallTicks;
  },
  position(e, row) {
    row[0] = e.type; row[1] = e.frame; row[2] = e.provenance; row[3] = e.time;
    row[4] = e.source; row[5] = e.record; row[6] = e.guid; row[7] = e.place;
    row[8] = e.rotation; row[9] = e.cause; row[10] = e.grounded; row[11] = e.velocity;
    row[12] = e.gate; row[13] = e.refusal; row[14] = e.teleportAdvanced; row[15] = e.stamps;
    row[16] = e.stored; row[17] = e.staleCause;
  },
  route(e, row) {
    row[0] = e.type; row[1] = e.frame; row[2] = e.provenance; row[3] = e.time;
    row[4] = e.source; row[5] = e.record; row[6] = e.guid; row[7] = e.arm;
    row[8] = e.disposition; row[9] = e.role; row[10] = e.hasPlayer; row[11] = e.hasCell;
    row[12] = e.teleportAdvanced; row[13] = e.grounded; row[14] = e.bodyContact; row[15] = e.firstPacket;
    row[16] = e.willTick; row[17] = e.sticky; row[18] = e.playerDistance; row[19] = e.bodyToTarget;
    row[20] = e.farDistance; row[21] = e.snapDistance; row[22] = e.steps; row[23] = e.effect;
    row[24] = e.placement; row[25] = e.placementFlags; row[26] = e.superseded; row[27] = e.from;
    row[28] = e.to; row[29] = e.hookRan; row[30] = e.armModelled; row[31] = e.modelChoice;
  },
  queue(e, row) {
    row[0] = e.type; row[1] = e.frame; row[2] = e.provenance; row[3] = e.time;
    row[4] = e.source; row[5] = e.record; row[6] = e.guid; row[7] = e.depth;
    row[8] = e.waypoints; row[9] = e.failCount; row[10] = e.change; row[11] = e.pruned;
    row[12] = e.dropped; row[13] = e.clearedBy;
  },
  leash(e, row) {
    row[0] = e.type; row[1] = e.frame; row[2] = e.provenance; row[3] = e.time;
    row[4] = e.source; row[5] = e.record; row[6] = e.guid; row[7] = e.armed;
    row[8] = e.anchor; row[9] = e.start; row[10] = e.max; row[11] = e.offset;
  },
  entity(e, row) {
    row[0] = e.type; row[1] = e.frame; row[2] = e.provenance; row[3] = e.time;
    row[4] = e.source; row[5] = e.record; row[6] = e.generation; row[7] = e.sequence;
    row[8] = e.edge; row[9] = e.guid; row[10] = e.localId; row[11] = e.incarnation;
    row[12] = e.cell; row[13] = e.physicsState; row[14] = e.place; row[15] = e.rotation;
    row[16] = e.parent; row[17] = e.cause; row[18] = e.replacedInPlace;
  },
  message(e, row) {
    row[0] = e.type; row[1] = e.frame; row[2] = e.provenance; row[3] = e.time;
    row[4] = e.source; row[5] = e.record; row[6] = e.direction; row[7] = e.opcode;
    row[8] = e.name; row[9] = e.guid; row[10] = e.fields; row[11] = e.size;
    row[12] = e.outerOpcode; row[13] = e.decoded;
  },
  log(e, row) {
    row[0] = e.type; row[1] = e.frame; row[2] = e.provenance; row[3] = e.time;
    row[4] = e.source; row[5] = e.record; row[6] = e.tag; row[7] = e.known;
    row[8] = e.guid; row[9] = e.text; row[10] = e.fields;
  },
};

/** The type's spread, unless the layout has moved on from it. */
export function spreadFor(type: EventType, members: readonly string[]): Spread | undefined {
  const spread = SPREADS[type] as Spread<unknown> | undefined;
  const names = ["type", ...ENVELOPE, ...members];
  const row: unknown[] = [];
  spread?.(Object.fromEntries(names.map((name) => [name, name])), row);
  return names.every((name, at) => row[at] === name) ? spread : undefined;
}
