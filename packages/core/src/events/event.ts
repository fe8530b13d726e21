import type { z } from "zod";
import type { Guid } from "../ids";
import * as collision from "./collision";
import * as motion from "./motion";
import * as records from "./records";
import * as stream from "./stream";

export const EVENT_SCHEMAS = {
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
  portal: motion.portal,
  entity: stream.entity,
  inventory: stream.inventory,
  move: stream.move,
  generation: stream.generation,
  player: stream.player,
  identity: stream.identity,
  physics: stream.physics,
  message: records.message,
  lost: records.lost,
  item: records.item,
  listing: records.listing,
  log: records.log,
  marker: records.marker,
  resolve: collision.resolve,
  query: collision.query,
  contact: collision.contact,
  transit: collision.transit,
  polygon: collision.polygon,
  cell: collision.cellGeometry,
  object: collision.objectGeometry,
  placement: collision.placement,
  lifetime: stream.lifetime,
};

export type EventType = keyof typeof EVENT_SCHEMAS;
export type EventOf<Type extends EventType> = Type extends EventType
  ? Readonly<z.output<(typeof EVENT_SCHEMAS)[Type]>>
  : never;
export type WorldEvent = EventOf<EventType>;

export type Delta = EventOf<"entity" | "inventory">;
/** Geometry is timeless: it holds at every frame, and is no part of the world that events build. */
export type GeometryEvent = EventOf<"cell" | "object" | "placement">;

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

export const isGeometry = (event: WorldEvent): event is GeometryEvent =>
  event.type === "cell" || event.type === "object" || event.type === "placement";

/** The entity or item that the event is about. */
export const guidOf = (event: WorldEvent): Guid | undefined =>
  "guid" in event && event.guid !== 0 ? event.guid : undefined;

/** The client began again without a teardown, so nothing of the world before is left. */
export const isRestart = (event: WorldEvent): boolean => event.type === "marker" && event.kind === "restart";
