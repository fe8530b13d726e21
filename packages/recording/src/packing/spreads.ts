// The reverse of core's builders. Reading members by name is several times faster than walking an event, as long
// as each place in the code sees one type, so the types of which captures are mostly made are written out.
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
};

/** The type's spread, unless the layout has moved on from it. */
export function spreadFor(type: EventType, members: readonly string[]): Spread | undefined {
  const spread = SPREADS[type] as Spread<unknown> | undefined;
  const names = ["type", ...ENVELOPE, ...members];
  const row: unknown[] = [];
  spread?.(Object.fromEntries(names.map((name) => [name, name])), row);
  return names.every((name, at) => row[at] === name) ? spread : undefined;
}
