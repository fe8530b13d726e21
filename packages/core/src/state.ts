// The world as the `state` command prints it. Scripts and pinned values rely on these keys.
import { hasPhysicsFlag, incarnationOf, leashOffsetOf, nameOf, playerGuidOf, serverEventOf } from "./entity";
import type { EventOf } from "./events/event";
import type { Provenance } from "./events/fields";
import { shortestFloat32 } from "./exact-json";
import { type Frame, formatId } from "./ids";
import type { Place } from "./place";
import type { Entity, World } from "./world";

export interface PlaceState {
  cell: string;
  x: number;
  y: number;
  z: number;
}

export interface EntityState {
  guid: string;
  placeholder: boolean;
  name: string | null;
  incarnation: number | null;
  serverPosition: PlaceState | null;
  body: PlaceState | null;
  arm: string | null;
  queue: { depth: number; waypoints: PlaceState[] | null } | null;
  leash: { armed: boolean; offset: number | null; start: number | null; max: number | null } | null;
  hidden: boolean | null;
  ethereal: boolean | null;
  provenance: Record<string, Provenance>;
}

export interface ItemState {
  guid: string;
  name: string | null;
  container: string | null;
  wielder: string | null;
  stackSize: number | null;
}

export interface State {
  frame: number;
  timeSeconds: number | null;
  player: string | null;
  entities: EntityState[];
  items: ItemState[];
}

const floatState = (value?: number): number | null => (value === undefined ? null : shortestFloat32(value));
const idState = (id?: number): string | null => (id ? formatId(id) : null);

export const placeState = (place: Place): PlaceState => ({
  cell: formatId(place.cell),
  x: shortestFloat32(place.x),
  y: shortestFloat32(place.y),
  z: shortestFloat32(place.z),
});

export function entityState(entity: Entity, world: World): EntityState {
  const { identity, body, route, queue, leash } = entity;
  const server = serverEventOf(entity);
  const name = nameOf(entity, world);
  const origins = {
    name: identity?.name === undefined ? name && world.items.get(entity.guid) : identity,
    incarnation: identity?.incarnation === undefined ? entity.delta : identity,
    serverPosition: server,
    body,
    arm: route?.arm && (route.armModelled ? ({ provenance: "modelled" } as const) : route),
    queue,
    leash,
  };
  return {
    guid: formatId(entity.guid),
    placeholder: identity?.placeholder !== undefined,
    name: name ?? null,
    incarnation: incarnationOf(entity) ?? null,
    serverPosition: server?.place ? placeState(server.place) : null,
    body: body ? placeState(body.place) : null,
    arm: route?.arm ?? null,
    queue: queue ? { depth: queue.depth, waypoints: queue.waypoints?.map(placeState) ?? null } : null,
    leash: leash
      ? {
          armed: leash.armed,
          offset: floatState(leashOffsetOf(entity)),
          start: floatState(leash.start),
          max: floatState(leash.max),
        }
      : null,
    hidden: hasPhysicsFlag(entity, "Hidden") ?? null,
    ethereal: hasPhysicsFlag(entity, "Ethereal") ?? null,
    provenance: Object.fromEntries(
      Object.entries(origins).flatMap(([key, event]) => (event ? [[key, event.provenance]] : [])),
    ),
  };
}

export const itemState = (item: EventOf<"inventory">): ItemState => ({
  guid: formatId(item.guid),
  name: item.name ?? null,
  container: idState(item.container),
  wielder: idState(item.wielder),
  stackSize: item.stackSize ?? null,
});

const byGuid = (a: { guid: number }, b: { guid: number }): number => a.guid - b.guid;

export function worldState(world: World, frame: Frame, timeSeconds: number | null): State {
  return {
    frame,
    timeSeconds,
    player: idState(playerGuidOf(world)),
    entities: [...world.entities.values()].sort(byGuid).map((entity) => entityState(entity, world)),
    items: [...world.items.values()].sort(byGuid).map(itemState),
  };
}

/** Follows a dotted path such as `queue.waypoints.0.x`; undefined where it leads nowhere. */
export function valueAt(root: unknown, path: string): unknown {
  let value = root;
  for (const key of path.split(".")) {
    if (typeof value !== "object" || value === null || !Object.hasOwn(value, key)) return undefined;
    value = (value as Record<string, unknown>)[key];
  }
  return value;
}
