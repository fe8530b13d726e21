import type { z } from "zod";
import type { Guid } from "../ids";
import * as collision from "./collision";
import * as motion from "./motion";
import * as network from "./network";
import * as play from "./play";
import * as records from "./records";
import * as stream from "./stream";

/** Each of these is about the entity or item that its `guid` names. */
const ENTITY_EVENTS = {
  body: motion.body,
  step: motion.step,
  position: motion.position,
  route: motion.route,
  queue: motion.queue,
  leash: motion.leash,
  presence: motion.presence,
  motion: motion.motion,
  vector: motion.vector,
  command: motion.command,
  entity: stream.entity,
  inventory: stream.inventory,
  move: stream.move,
  identity: stream.identity,
  physics: stream.physics,
  lifetime: stream.lifetime,
  item: records.item,
  listing: records.listing,
  resolve: collision.resolve,
} satisfies Record<string, z.ZodType<{ guid: Guid }>>;

/** Each of these is about the session as a whole, though it may mention an entity. */
const SESSION_EVENTS = {
  portal: motion.portal,
  generation: stream.generation,
  player: stream.player,
  message: records.message,
  lost: records.lost,
  log: records.log,
  marker: records.marker,
  query: collision.query,
  contact: collision.contact,
  transit: collision.transit,
  polygon: collision.polygon,
  request: play.request,
  combat: play.combat,
  health: play.health,
  reference: play.reference,
  network: network.network,
  resend: network.resend,
  disconnect: network.disconnect,
};

/** Geometry is timeless: it holds at every frame, and is no part of the world that events build. */
const GEOMETRY_EVENTS = {
  cell: collision.cellGeometry,
  object: collision.objectGeometry,
  placement: collision.placement,
};

export const EVENT_SCHEMAS = { ...ENTITY_EVENTS, ...SESSION_EVENTS, ...GEOMETRY_EVENTS };

export type EventType = keyof typeof EVENT_SCHEMAS;
export type EventOf<Type extends EventType> = Type extends EventType
  ? Readonly<z.output<(typeof EVENT_SCHEMAS)[Type]>>
  : never;
export type WorldEvent = EventOf<EventType>;

export type Delta = EventOf<"entity" | "inventory">;
export type EntityEvent = EventOf<keyof typeof ENTITY_EVENTS>;
export type SessionEvent = EventOf<keyof typeof SESSION_EVENTS>;
export type GeometryEvent = EventOf<keyof typeof GEOMETRY_EVENTS>;

/** Where and when an event happened. */
export type Envelope = Pick<WorldEvent, "frame" | "provenance" | "time" | "source" | "record">;
/** An event before it is given its envelope, as a pure model returns it. */
export type Draft<Type extends EventType = EventType> = Type extends EventType
  ? Omit<EventOf<Type>, keyof Envelope>
  : never;
export type Emit = (event: WorldEvent) => void;

export const EVENT_TYPES = Object.keys(EVENT_SCHEMAS) as EventType[];

export const isDelta = (event: WorldEvent): event is Delta =>
  event.type === "entity" || event.type === "inventory";

const ENTITY_TYPES: ReadonlySet<string> = new Set(Object.keys(ENTITY_EVENTS));
const GEOMETRY_TYPES: ReadonlySet<string> = new Set(Object.keys(GEOMETRY_EVENTS));

export const isAboutEntity = (event: WorldEvent): event is EntityEvent => ENTITY_TYPES.has(event.type);

export const isGeometry = (event: WorldEvent): event is GeometryEvent => GEOMETRY_TYPES.has(event.type);

/** The entity or item that the event is about. */
export const guidOf = (event: WorldEvent): Guid | undefined =>
  "guid" in event && event.guid !== 0 ? event.guid : undefined;

/** The client began again without a teardown, so nothing of the world before is left. */
export const isRestart = (event: WorldEvent): boolean => event.type === "marker" && event.kind === "restart";
