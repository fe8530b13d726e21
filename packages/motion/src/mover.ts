// A mover is all that the client keeps to move one entity: a remote, a projectile or the local player.
// The rules are pure; the functions that take a mover apply them to it in place and return the events that
// tell of the change. They read nothing but their arguments, so the same inputs give the same events.
import {
  type CellId,
  type Draft,
  distanceBetween,
  FACING_NORTH,
  type Guid,
  NO_CELL,
  PhysicsState,
  type Place,
  type PlacementOutcome,
  type Rotation,
  type Vec3,
  ZERO,
} from "@dreamscope/core";
import type { Role } from "./classifier";
import type { Motion } from "./dead-reckoning";
import { armLeash, type Leash } from "./leash";
import { EMPTY_QUEUE, type Queue } from "./queue";
import { DEFAULT_SETTINGS, type Settings } from "./settings";
import type { Disc } from "./sticky";

export interface Mover {
  readonly guid: Guid;
  readonly radius: number;
  readonly scale: number;
  isLocal: boolean;
  physicsState: number;
  /** A projectile that was a remote first, and so has a queue and a leash. */
  adopted: boolean;
  /** Set by the owner when the incarnation ends, which may be in the middle of a placement. */
  retired: boolean;

  place: Place;
  rotation: Rotation;
  contact: boolean;
  velocity: Vec3;
  spin: Vec3;
  /** The committed cell, which is what the entity is presented in; none while out of the world. */
  cell: CellId;
  /** With no terrain, the height at which a jump ends. */
  floor: number;

  server: { readonly place: Place; readonly time: number } | undefined;
  serverVelocity: Vec3 | undefined;
  /** The grounded bit of the previous accepted packet. */
  wasGrounded: boolean;
  /** When the last position or motion message came. */
  heardAt: number;

  motion: Motion | undefined;
  /** The forward speed factor while it runs forward, and the last one that it ran at. */
  runFactor: number | undefined;
  runRate: number;
  stick: { readonly target: Guid; readonly until: number } | undefined;
  queue: Queue;
  /** A packet put the body on the ground and left its queue, which the next tick clears. */
  landingDue: boolean;
  leash: Leash | undefined;

  /** Too far from the player to be ticked. */
  suspended: boolean;
  /** Its last tick told of movement, so one more must tell that it stopped. */
  underway: boolean;
}

export interface Placed {
  readonly outcome: PlacementOutcome;
  readonly place: Place;
}

/** The collision world, which a scenario has and a capture lacks. */
export interface Terrain {
  place(mover: Mover, target: Place): Placed;
  /** Where a body that heads for `to` ends up; undefined if the sweep fails. */
  sweep(mover: Mover, to: Place): { readonly place: Place; readonly contact: boolean } | undefined;
}

export interface Surroundings {
  readonly settings: Settings;
  /** Seconds. */
  readonly now: number;
  /** The local player's body, once there is one. */
  readonly player: Place | undefined;
  /** Finds the target of a move-to or a stick. A `Mover` will do as the result. */
  locate(guid: Guid): Disc | undefined;
  readonly terrain?: Terrain;
}

export interface MoverSpec {
  readonly guid: Guid;
  readonly place: Place;
  readonly rotation?: Rotation;
  readonly isLocal?: boolean;
  readonly physicsState?: number;
  readonly velocity?: Vec3;
  readonly radius?: number;
  readonly scale?: number;
  /** False for an entity that enters by a position packet, which then places it as a teleport would. */
  readonly inWorld?: boolean;
  /** False for an item or a fixture, which has no leash until a position moves it. */
  readonly animated?: boolean;
}

/** About a person's, for sources that do not say. */
const DEFAULT_RADIUS = 0.48;

export function createMover(spec: MoverSpec, now: number): Mover {
  const physicsState = spec.physicsState ?? PhysicsState.Gravity;
  const isMissile = (physicsState & PhysicsState.Missile) !== 0;
  return {
    guid: spec.guid,
    radius: spec.radius ?? DEFAULT_RADIUS,
    scale: spec.scale ?? 1,
    isLocal: spec.isLocal ?? false,
    physicsState,
    adopted: false,
    retired: false,
    place: spec.place,
    rotation: spec.rotation ?? FACING_NORTH,
    contact: !isMissile,
    velocity: (isMissile && spec.velocity) || ZERO,
    spin: ZERO,
    cell: spec.inWorld === false ? NO_CELL : spec.place.cell,
    floor: spec.place.z,
    server: undefined,
    serverVelocity: undefined,
    wasGrounded: true,
    heardAt: now,
    motion: undefined,
    runFactor: undefined,
    runRate: 1,
    stick: undefined,
    queue: EMPTY_QUEUE,
    landingDue: false,
    leash: undefined,
    suspended: false,
    underway: false,
  };
}

/** A created entity's mover, and the events that follow the create's `position`. */
export function spawnMover(
  spec: MoverSpec,
  now: number,
  settings = DEFAULT_SETTINGS,
): { mover: Mover; drafts: Draft[] } {
  const mover = createMover(spec, now);
  const drafts: Draft[] = [bodyDraft(mover, "create", spec.velocity)];
  const isAnimated = roleOf(mover) === "remote" && isTickable(mover) && spec.animated !== false;
  if (isAnimated && settings.rules.leashesNewBody) {
    mover.leash = armLeash(mover.place, mover.place, settings);
    drafts.push(leashDraft(mover, mover.leash));
  }
  return { mover, drafts };
}

export function roleOf(mover: Mover): Role {
  if (mover.isLocal) return "local";
  return mover.physicsState & PhysicsState.Missile ? "projectile" : "remote";
}

export const isOutOfRange = (mover: Mover, { player, settings }: Surroundings): boolean =>
  !mover.isLocal && player !== undefined && distanceBetween(mover.place, player) > settings.farDistance;

export const isTickable = (mover: Mover): boolean =>
  mover.cell !== NO_CELL && !(mover.physicsState & PhysicsState.Static);

export const placeOn = (terrain: Terrain | undefined, mover: Mover, place: Place): Placed =>
  terrain?.place(mover, place) ?? { outcome: "Committed", place };

export function bodyDraft(mover: Mover, cause: Draft<"body">["cause"], velocity?: Vec3): Draft<"body"> {
  const { guid, place, rotation, contact } = mover;
  return { type: "body", guid, place, rotation, cause, contact, velocity };
}

export function leashDraft({ guid }: Mover, { armed, anchor, start, max, offset }: Leash): Draft<"leash"> {
  const { fround } = Math;
  return {
    type: "leash",
    guid,
    armed,
    anchor,
    start: fround(start),
    max: fround(max),
    offset: fround(offset),
  };
}

const UNSEEN = PhysicsState.NoDraw | PhysicsState.Hidden;
const INTANGIBLE = PhysicsState.Ethereal | PhysicsState.IgnoreCollisions | PhysicsState.Hidden;

export const isDrawn = (physicsState: number): boolean => !(physicsState & UNSEEN);

export function presenceDraft({ guid, physicsState, cell, place }: Mover): Draft<"presence"> {
  const solid = !(physicsState & INTANGIBLE);
  return { type: "presence", guid, drawn: isDrawn(physicsState), solid, presentedCell: cell, shadow: place };
}
