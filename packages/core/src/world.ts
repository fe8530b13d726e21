// The world is the newest event of each kind about each thing, so every value keeps its frame, source and
// provenance, and a keyframe is just those events again. Maps change in place; entities and events never do.
import {
  type EntityEvent,
  type EventOf,
  type EventType,
  isAboutEntity,
  isGeometry,
  isRestart,
  type SessionEvent,
  type WorldEvent,
} from "./events/event";
import { type CellId, type Guid, NO_CELL } from "./ids";

export interface Entity {
  readonly guid: Guid;
  readonly delta?: EventOf<"entity">;
  readonly identity?: EventOf<"identity">;
  readonly physics?: EventOf<"physics">;
  /** The newest position that passed the gate, and a newer one that did not. */
  readonly accepted?: EventOf<"position">;
  readonly refused?: EventOf<"position">;
  readonly route?: EventOf<"route">;
  readonly body?: EventOf<"body">;
  readonly queue?: EventOf<"queue">;
  readonly leash?: EventOf<"leash">;
  /** The newest step since the leash was last armed or disarmed. */
  readonly step?: EventOf<"step">;
  readonly presence?: EventOf<"presence">;
  readonly motion?: EventOf<"motion">;
  readonly vector?: EventOf<"vector">;
  readonly command?: EventOf<"command">;
  readonly resolve?: EventOf<"resolve">;
}

export type Slot = Exclude<keyof Entity, "guid">;

/** The type of the event that each slot of an entity holds. */
export const ENTITY_SLOTS: Readonly<Record<Slot, EventType>> = {
  delta: "entity",
  identity: "identity",
  physics: "physics",
  accepted: "position",
  refused: "position",
  route: "route",
  body: "body",
  queue: "queue",
  leash: "leash",
  step: "step",
  presence: "presence",
  motion: "motion",
  vector: "vector",
  command: "command",
  resolve: "resolve",
};

/** Events of which the world keeps only the newest. */
const SINGLETONS = ["generation", "player", "portal", "contact", "transit", "polygon"] as const;
type Singleton = (typeof SINGLETONS)[number];

export interface World {
  readonly entities: Map<Guid, Entity>;
  readonly items: Map<Guid, EventOf<"inventory">>;
  /** The newest stage of each item's newest move. */
  readonly moves: Map<Guid, EventOf<"move">>;
  /** The newest walkable query in each cell. */
  readonly queries: Map<CellId, EventOf<"query">>;
  readonly newest: { [Type in Singleton]?: EventOf<Type> };
}

export const createWorld = (): World => ({
  entities: new Map(),
  items: new Map(),
  moves: new Map(),
  queries: new Map(),
  newest: {},
});

/** A copy that later events leave alone. */
export const copyWorld = (world: World): World => ({
  entities: new Map(world.entities),
  items: new Map(world.items),
  moves: new Map(world.moves),
  queries: new Map(world.queries),
  newest: { ...world.newest },
});

type Revision = { -readonly [Slot in keyof Entity]: Entity[Slot] };

/** A copy to fill in. Spelling out the slots keeps every entity one fast shape. */
export function copyEntity(guid: Guid, old: Entity | undefined): Revision {
  return {
    guid,
    delta: old?.delta,
    identity: old?.identity,
    physics: old?.physics,
    accepted: old?.accepted,
    refused: old?.refused,
    route: old?.route,
    body: old?.body,
    queue: old?.queue,
    leash: old?.leash,
    step: old?.step,
    presence: old?.presence,
    motion: old?.motion,
    vector: old?.vector,
    command: old?.command,
    resolve: old?.resolve,
  };
}

function revise(world: World, guid: Guid, last?: Revision): Revision {
  if (last?.guid === guid) return last;
  const next = copyEntity(guid, world.entities.get(guid));
  world.entities.set(guid, next);
  return next;
}

function applyEntityDelta(world: World, delta: EventOf<"entity">): Revision | undefined {
  const old = world.entities.get(delta.guid);
  const sameIncarnation = (old?.delta?.incarnation ?? delta.incarnation) === delta.incarnation;
  if (delta.edge === "Deleted") {
    if (sameIncarnation) world.entities.delete(delta.guid);
    return undefined;
  }
  if (!sameIncarnation) world.entities.delete(delta.guid);
  else if (delta.edge === "Withdrawn" && old) {
    world.entities.set(delta.guid, { guid: delta.guid, identity: old.identity, physics: old.physics });
  }
  const entity = revise(world, delta.guid);
  entity.delta = delta;
  return entity;
}

function applyInventoryDelta(world: World, delta: EventOf<"inventory">): void {
  if (delta.edge === "Cleared") {
    world.items.clear();
    world.moves.clear();
  } else if (delta.edge === "Removed") {
    world.items.delete(delta.guid);
    world.moves.delete(delta.guid);
  } else if (!delta.unknownObject) world.items.set(delta.guid, delta);
}

function applyPosition(entity: Revision, position: EventOf<"position">): Revision {
  const refused = position.gate === "Rejected";
  entity.refused = refused ? position : undefined;
  if (!refused) entity.accepted = position;
  return entity;
}

function applyPresence(entity: Revision, presence: EventOf<"presence">): Revision {
  entity.presence = presence;
  if (!presence.noBody) return entity;
  entity.body = undefined;
  entity.step = undefined;
  entity.queue = undefined;
  entity.leash = undefined;
  return entity;
}

/** A client that restarts takes its world with it, and publishes no teardown. */
function empty(world: World): void {
  for (const things of [world.entities, world.items, world.moves, world.queries]) things.clear();
  for (const type of SINGLETONS) delete world.newest[type];
}

function applyEntityEvent(
  world: World,
  event: EntityEvent,
  last: Revision | undefined,
): Revision | undefined {
  switch (event.type) {
    case "body":
    case "step":
    case "route":
    case "queue":
    case "identity":
    case "physics":
    case "motion":
    case "vector":
    case "command":
    case "resolve": {
      const entity = revise(world, event.guid, last);
      (entity as Partial<Record<typeof event.type, WorldEvent>>)[event.type] = event;
      return entity;
    }
    case "presence":
      return applyPresence(revise(world, event.guid, last), event);
    case "leash": {
      const entity = revise(world, event.guid, last);
      entity.leash = event;
      entity.step = undefined;
      return entity;
    }
    case "position":
      // A refused packet is no evidence that its entity exists.
      if (event.gate === "Rejected" && !world.entities.has(event.guid)) break;
      return applyPosition(revise(world, event.guid, last), event);
    case "entity":
      return applyEntityDelta(world, event);
    case "inventory":
      applyInventoryDelta(world, event);
      break;
    case "move":
      world.moves.set(event.guid, event);
      break;
    // These leave the world as it is: what they cause comes as a delta.
    case "lifetime":
    case "item":
    case "listing":
      break;
    default:
      event satisfies never;
  }
  return last;
}

function applySessionEvent(world: World, event: SessionEvent): void {
  switch (event.type) {
    case "marker":
      if (event.kind === "restart") empty(world);
      break;
    case "query":
      world.queries.set(event.cell ?? NO_CELL, event);
      break;
    case "generation":
    case "player":
    case "portal":
    case "contact":
    case "transit":
    case "polygon":
      (world.newest as Partial<Record<Singleton, WorldEvent>>)[event.type] = event;
      break;
    // These leave the world as it is.
    case "message":
    case "lost":
    case "log":
    case "request":
    case "combat":
    case "health":
    case "reference":
    case "network":
    case "resend":
    case "disconnect":
      break;
    default:
      event satisfies never;
  }
}

/**
 * The one way in which a world changes: live, in replay and on the way to any frame. Returns the copy of an entity
 * that it made. While nobody else has seen that copy, it may be passed back as `last`, and is then changed in place.
 */
export function applyEventInRun(world: World, event: WorldEvent, last?: Revision): Revision | undefined {
  if (isAboutEntity(event)) return applyEntityEvent(world, event, last);
  if (!isGeometry(event)) applySessionEvent(world, event);
  return isRestart(event) ? undefined : last;
}

export function applyEvent(world: World, event: WorldEvent): void {
  applyEventInRun(world, event);
}

/** As `applyEvent` on each, with one copy of an entity for a run of its events. */
export function applyEvents(world: World, events: Iterable<WorldEvent>): void {
  let last: Revision | undefined;
  for (const event of events) last = applyEventInRun(world, event, last);
}

/** The events that rebuild the entity. One that clears another slot comes before that slot. */
export function entityEvents(entity: Entity): WorldEvent[] {
  const { delta, identity, physics, accepted, refused, route, body, queue, leash, step } = entity;
  const { presence, motion, vector, command, resolve } = entity;
  const [clearing, plain] = presence?.noBody ? [presence, undefined] : [undefined, presence];
  // biome-ignore format: a slot to a line would hide their order
  const slots = [
    delta, identity, physics, accepted, route, clearing, body, queue, leash, step,
    plain, motion, vector, command, resolve, refused,
  ];
  return slots.filter((event) => event !== undefined);
}

/** The events that rebuild the world when applied to an empty one, each with its own original frame. */
export function keyframeEvents(world: World): WorldEvent[] {
  const events: WorldEvent[] = SINGLETONS.map((type) => world.newest[type]).filter(
    (event) => event !== undefined,
  );
  for (const entity of world.entities.values()) for (const event of entityEvents(entity)) events.push(event);
  return events.concat([...world.items.values(), ...world.moves.values(), ...world.queries.values()]);
}

export function worldFrom(events: Iterable<WorldEvent>): World {
  const world = createWorld();
  applyEvents(world, events);
  return world;
}
