import { z } from "zod";
import { bits, cell, count, defineEvent, f32, flag, guid, place, rotation, shortId, vec3 } from "./fields";

export const ARMS = [
  "SteadyStateInterpolate",
  "AirborneSnap",
  "FarSnapPlacement",
  "TeleportPlacement",
  "UnroutedCatchUp",
  "AirborneNoOperation",
] as const;

export const DISPOSITIONS = [
  "Unclassified",
  "RejectedAuthority",
  "RejectedData",
  "NoPositionOperation",
  "Interpolate",
  "SetPositionSimple",
  "SetPosition",
  "AwaitFreshPosition",
] as const;

export const PLACEMENT_OUTCOMES = [
  "Committed",
  "Deferred",
  "RejectedByPlacement",
  "Refused",
  "Contention",
  "RejectedPreparation",
  "NotApplicable",
] as const;

/** What a client can do with a position packet. A route lists the ones that ran, in order. */
const ROUTE_STEPS = [
  "take-packet-velocity",
  "derive-velocity",
  "cancel-move-to",
  "unstick",
  "clear-queue",
  "disarm-leash",
  "notify-teleport",
  "end-collision-reports",
  "place",
  "write-pose",
  "enqueue",
  "stop-superseded",
  "arm-leash",
  "take-cell",
  "record-server-position",
  "present",
] as const;

const ROUTE_EFFECTS = ["enqueued", "snapped", "placed", "arrived", "none"] as const;

const stamps = z.object({ instance: count, position: count, teleport: count, forcePosition: count });

export const position = defineEvent("position", "A position from the server, with the gate's verdict.", {
  guid,
  place,
  rotation: rotation.optional(),
  /** `held` is no packet: a client's log says which place it holds from the server. */
  cause: z.enum(["update", "create", "held"]).default("update"),
  grounded: flag.optional(),
  velocity: vec3.optional(),
  gate: z.enum(["Apply", "ForcePosition", "Rejected"]).default("Apply"),
  refusal: z.enum(["invalid", "instance", "position", "teleport"]).optional(),
  teleportAdvanced: flag.optional(),
  stamps: stamps.optional(),
  /** The entity's stamps before this packet. */
  stored: stamps.optional(),
  /**
   * Why a refused position was out of date: a newer one stood before it in its datagram, its packet was sent
   * again or came out of turn, a create was ahead of it, or it says again what is stored.
   */
  staleCause: z.enum(["same-datagram", "retransmitted", "out-of-turn", "create", "repeated"]).optional(),
});

export const route = defineEvent("route", "What the client did with the position before it, and why.", {
  guid,
  /** Absent when no arm handled the packet, as for the local player. */
  arm: z.enum(ARMS).optional(),
  disposition: z.enum(DISPOSITIONS).optional(),
  role: z.enum(["remote", "projectile", "local"]).optional(),
  hasPlayer: flag.optional(),
  hasCell: flag.optional(),
  teleportAdvanced: flag.optional(),
  grounded: flag.optional(),
  bodyContact: flag.optional(),
  firstPacket: flag.optional(),
  willTick: flag.optional(),
  sticky: flag.optional(),
  playerDistance: f32.optional(),
  bodyToTarget: f32.optional(),
  /** The thresholds in force: 96 m and 4 m in acdream. */
  farDistance: f32.optional(),
  snapDistance: f32.optional(),
  steps: z.array(z.enum(ROUTE_STEPS)).optional(),
  effect: z.enum(ROUTE_EFFECTS).optional(),
  placement: z.enum(PLACEMENT_OUTCOMES).optional(),
  placementFlags: bits.optional(),
  /** The entity or the packet was replaced while the placement ran. */
  superseded: flag.optional(),
  /** The body before and after the steps. */
  from: place.optional(),
  to: place.optional(),
  /** Whether a teleport's hook ran, for a client that does not list the steps. */
  hookRan: flag.optional(),
  /** The source gives the disposition alone, and the arm is the decision table's for it. */
  armModelled: flag.optional(),
  /** Where a log is joined to a capture: what the model did with this packet, if that was something else. */
  modelChoice: z
    .object({ arm: z.enum(ARMS).optional(), effect: z.enum(ROUTE_EFFECTS).optional() })
    .optional(),
});

export const body = defineEvent("body", "Where the client's body for an entity stands.", {
  guid,
  place,
  rotation: rotation.optional(),
  cause: z.enum(["tick", "create", "packet", "recovery", "command"]).default("tick"),
  contact: flag.optional(),
  onWalkable: flag.optional(),
  velocity: vec3.optional(),
});

export const step = defineEvent("step", "One tick's step in world axes, before and after the leash.", {
  guid,
  wanted: vec3,
  braked: vec3,
  driver: z.enum(["animation", "queue", "sticky"]).optional(),
  contact: flag.optional(),
  /** The leash's factor for this step, and its offset afterwards. Absent while it is not armed. */
  brake: f32.optional(),
  leashOffset: f32.optional(),
  /** Ticks counted so far in the queue's stall window. */
  stallTicks: count.optional(),
});

export const queue = defineEvent("queue", "The interpolation queue after a change.", {
  guid,
  depth: count,
  /** Head first. */
  waypoints: z.array(place).optional(),
  failCount: count.optional(),
  change: z.enum(["enqueued", "reached", "stalled", "cleared"]).optional(),
  /** Duplicates taken off the tail, and waypoints taken off the head or by a clear. */
  pruned: z.array(place).optional(),
  dropped: z.array(place).optional(),
  clearedBy: z
    .enum(["teleport", "far-snap", "snap", "airborne-snap", "landing", "arrival", "recovery"])
    .optional(),
});

export const leash = defineEvent("leash", "The leash was armed or disarmed.", {
  guid,
  armed: flag,
  anchor: place.optional(),
  start: f32.optional(),
  max: f32.optional(),
  offset: f32.optional(),
});

export const presence = defineEvent("presence", "What is drawn, and what collides, for an entity.", {
  guid,
  drawn: flag.optional(),
  solid: flag.optional(),
  presentedCell: cell.optional(),
  /** Where the collision shadow is at this moment. */
  shadow: place.optional(),
  /**
   * From here until the next `body` there is none to show: it falls where the model knows no ground, or the
   * client dropped it outside the resident landblocks.
   */
  noBody: z.enum(["falling", "dropped"]).optional(),
});

export const motion = defineEvent("motion", "A motion command from the server.", {
  guid,
  kind: z.enum(["state", "move-to-object", "move-to-position", "turn-to-object", "turn-to-heading"]),
  forward: z.enum(["stand", "walk", "walk-backwards", "run", "dead", "other"]).optional(),
  forwardSpeed: f32.optional(),
  /** Rightwards and clockwise; absent when the command has no such part. */
  sidestepSpeed: f32.optional(),
  turnSpeed: f32.optional(),
  stickTo: guid.optional(),
  target: guid.optional(),
  destination: place.optional(),
  options: bits.optional(),
  speed: f32.optional(),
  runRate: f32.optional(),
  stopDistance: f32.optional(),
  runThreshold: f32.optional(),
  heading: f32.optional(),
  /** The game's number for the forward part, of which `MotionCommand` names some. */
  forwardCommand: shortId.optional(),
  /** It passes on what a player's own client did, such as a change of keys. */
  autonomous: flag.optional(),
});

export const vector = defineEvent("vector", "A velocity and spin from the server.", {
  guid,
  velocity: vec3,
  spin: vec3.optional(),
});

export const command = defineEvent("command", "What the local player told the server about its own motion.", {
  guid,
  action: z.enum(["position", "move", "jump"]),
  place,
  rotation: rotation.optional(),
  grounded: flag.optional(),
  velocity: vec3.optional(),
  /** On a `move`: all the keys that are down. `run` is the key that makes the others fast. */
  keys: z
    .array(z.enum(["forward", "backward", "left", "right", "turn-left", "turn-right", "run"]))
    .optional(),
});

export const portal = defineEvent("portal", "The local player entered portal space, or finished loading.", {
  guid: guid.optional(),
  edge: z.enum(["entered", "loaded"]),
});

export type Arm = (typeof ARMS)[number];
export type Disposition = (typeof DISPOSITIONS)[number];
export type PlacementOutcome = (typeof PLACEMENT_OUTCOMES)[number];
export type RouteStep = (typeof ROUTE_STEPS)[number];
