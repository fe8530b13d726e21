// The state that two runs are compared on. Causes come before their effects, and differences are listed in this
// order. A path is the value's place in `state` where it has one.
import {
  type Entity,
  type EventOf,
  headingOf,
  incarnationOf,
  leashOffsetOf,
  physicsStateOf,
  serverEventOf,
  serverPlaceOf,
  type WorldEvent,
} from "@dreamscope/core";
import type { Mover } from "./mover";
import {
  CELL,
  COUNT,
  EXACT,
  HEADING,
  ID,
  LENGTH,
  listOf,
  PLACE,
  PLANE,
  type Quantity,
  vectorIn,
} from "./quantities";

export interface Facet<Holder> {
  readonly path: string;
  readonly label: string;
  readonly quantity: Quantity<unknown>;
  /** The event that the value comes from. */
  origin(holder: Holder): WorldEvent | undefined;
  read(holder: Holder): unknown;
}

const facetsOf =
  <Holder>() =>
  <Value>(
    path: string,
    label: string,
    quantity: Quantity<Value>,
    origin: Facet<Holder>["origin"],
    read: (holder: Holder) => Value | undefined,
  ): Facet<Holder> => ({ path, label, quantity: quantity as Quantity<unknown>, origin, read });

type Origin = Facet<Entity>["origin"];
const identity: Origin = (e) => e.delta ?? e.identity;
const physics: Origin = (e) => e.physics ?? e.delta;
const route: Origin = (e) => e.route;
const body: Origin = (e) => e.body;
const queue: Origin = (e) => e.queue;
const leash: Origin = (e) => e.leash;
const presence: Origin = (e) => e.presence;
const resolve: Origin = (e) => e.resolve;
const motion: Origin = (e) => e.motion;
const step: Origin = (e) => e.step;

const entity = facetsOf<Entity>();

export const ENTITY_FACETS: readonly Facet<Entity>[] = [
  entity("incarnation", "Incarnation", COUNT, identity, incarnationOf),
  entity(
    "name",
    "Name",
    EXACT,
    (e) => e.identity,
    (e) => e.identity?.name,
  ),
  entity("physics.state", "Physics state", ID, physics, physicsStateOf),
  entity("serverPosition", "Server position", PLACE, serverEventOf, serverPlaceOf),
  entity("serverPosition.cell", "Server cell", CELL, serverEventOf, (e) => serverPlaceOf(e)?.cell),
  entity("motion.kind", "Motion", EXACT, motion, (e) => e.motion?.kind),
  entity("motion.forward", "Gait", EXACT, motion, (e) => e.motion?.forward),
  entity("arm", "Arm", EXACT, route, (e) => e.route && (e.route.arm ?? "none")),
  entity("route.placement", "Placement", EXACT, route, (e) => e.route?.placement),
  entity("route.placementFlags", "Placement flags", ID, route, (e) => e.route?.placementFlags),
  entity("resolve.wanted", "Wanted position", PLACE, resolve, (e) => e.resolve?.wanted),
  entity("body", "Body", PLACE, body, (e) => e.body?.place),
  entity("body.cell", "Body cell", CELL, body, (e) => e.body?.place.cell),
  entity("resolve.to", "Resolved position", PLACE, resolve, (e) => e.resolve?.to),
  entity("resolve.contactPlane", "Contact plane", PLANE, resolve, (e) => e.resolve?.contactPlane),
  entity("body.contact", "In contact", EXACT, body, (e) => e.body?.contact),
  entity("body.heading", "Heading", HEADING, body, (e) => e.body?.rotation && headingOf(e.body.rotation)),
  entity("body.velocity", "Velocity", vectorIn("m/s"), body, (e) => e.body?.velocity),
  entity("body.onWalkable", "On walkable ground", EXACT, body, (e) => e.body?.onWalkable),
  entity("resolve.onGround", "Resolved onto ground", EXACT, resolve, (e) => e.resolve?.onGround),
  entity("queue.depth", "Queue depth", COUNT, queue, (e) => e.queue?.depth),
  entity("queue.waypoints", "Waypoints", listOf(PLACE), queue, (e) => e.queue?.waypoints),
  entity("queue.failCount", "Fail count", COUNT, queue, (e) => e.queue?.failCount),
  entity("leash.armed", "Leash armed", EXACT, leash, (e) => e.leash?.armed),
  entity("leash.anchor", "Leash anchor", PLACE, leash, (e) => e.leash?.anchor),
  entity("leash.start", "Leash start", LENGTH, leash, (e) => e.leash?.start),
  entity("leash.max", "Leash max", LENGTH, leash, (e) => e.leash?.max),
  entity("leash.offset", "Leash offset", LENGTH, (e) => e.step ?? e.leash, leashOffsetOf),
  entity("route.steps", "Steps", listOf<string | boolean>(EXACT), route, (e) => e.route?.steps),
  entity("presence.drawn", "Drawn", EXACT, presence, (e) => e.presence?.drawn),
  entity("presence.solid", "Solid", EXACT, presence, (e) => e.presence?.solid),
  entity("presence.presentedCell", "Presented cell", CELL, presence, (e) => e.presence?.presentedCell),
  entity("presence.shadow", "Collision shadow", PLACE, presence, (e) => e.presence?.shadow),
];

/** A step is as long as its tick, so these compare only between runs whose frames are alike. */
export const STEP_FACETS: readonly Facet<Entity>[] = [
  entity("step.wanted", "Wanted step", vectorIn("m"), step, (e) => e.step?.wanted),
  entity("step.braked", "Braked step", vectorIn("m"), step, (e) => e.step?.braked),
];

/** What the arm was chosen from. The table shows these; they are causes and settings, and no divergence. */
export const ARM_INPUT_FACETS: readonly Facet<Entity>[] = [
  entity("route.playerDistance", "Packet to player", LENGTH, route, (e) => e.route?.playerDistance),
  entity("route.farDistance", "Far distance", LENGTH, route, (e) => e.route?.farDistance),
  entity("route.bodyToTarget", "Body to target", LENGTH, route, (e) => e.route?.bodyToTarget),
  entity("route.snapDistance", "Snap distance", LENGTH, route, (e) => e.route?.snapDistance),
  entity("route.teleportAdvanced", "Teleport stamp advanced", EXACT, route, (e) => e.route?.teleportAdvanced),
  entity("route.grounded", "Packet grounded", EXACT, route, (e) => e.route?.grounded),
  entity("route.bodyContact", "Body was in contact", EXACT, route, (e) => e.route?.bodyContact),
  entity("route.hasPlayer", "Player known", EXACT, route, (e) => e.route?.hasPlayer),
  entity("route.hasCell", "Body had a cell", EXACT, route, (e) => e.route?.hasCell),
  entity("route.firstPacket", "First packet", EXACT, route, (e) => e.route?.firstPacket),
  entity("route.willTick", "Body will tick", EXACT, route, (e) => e.route?.willTick),
  entity("route.sticky", "Sticky", EXACT, route, (e) => e.route?.sticky),
];

type Item = EventOf<"inventory">;
const item = facetsOf<Item>();
const itself = (delta: Item): Item => delta;

export const ITEM_FACETS: readonly Facet<Item>[] = [
  item("container", "Container", ID, itself, (i) => i.container),
  item("slot", "Slot", COUNT, itself, (i) => i.slot),
  item("wielder", "Wielder", ID, itself, (i) => i.wielder),
  item("equipLocation", "Equipped at", ID, itself, (i) => i.equipLocation),
  item("stackSize", "Stack size", COUNT, itself, (i) => i.stackSize),
  item("value", "Value", COUNT, itself, (i) => i.value),
  item("name", "Name", EXACT, itself, (i) => i.name),
];

const mover = facetsOf<Mover>();

export const MOVER_FACETS: readonly Facet<Mover>[] = [
  mover(
    "sphere",
    "Sphere centre",
    PLACE,
    (m) => m.sphereFrom,
    (m) => m.centre,
  ),
  mover(
    "sphere.local",
    "Sphere centre, cell-local",
    PLACE,
    (m) => m.sphereFrom,
    (m) => m.local,
  ),
  mover(
    "sphere.z",
    "Sphere world Z",
    LENGTH,
    (m) => m.sphereFrom,
    (m) => m.z,
  ),
  mover(
    "sphere.local.z",
    "Sphere cell-local Z",
    LENGTH,
    (m) => m.sphereFrom,
    (m) => m.localZ,
  ),
  mover(
    "contactPlane",
    "Contact plane",
    PLANE,
    (m) => m.planeFrom,
    (m) => m.plane,
  ),
  mover(
    "transit",
    "Cell looked up at",
    PLACE,
    (m) => m.transit,
    (m) => m.transit?.to,
  ),
  mover(
    "transit.cell",
    "Cell picked",
    ID,
    (m) => m.transit,
    (m) => m.transit?.to.cell,
  ),
];
