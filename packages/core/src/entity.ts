import type { EventOf } from "./events/event";
import type { EntityKind } from "./events/stream";
import { Behaviour, MotionCommand, PhysicsState } from "./flags";
import { type Guid, isPlayerGuid } from "./ids";
import type { Place } from "./place";
import type { Rotation } from "./rotation";
import type { Entity, World } from "./world";

export const playerGuidOf = (world: World): Guid | undefined => world.newest.player?.guid || undefined;

export function playerOf(world: World): Entity | undefined {
  const guid = playerGuidOf(world);
  return guid === undefined ? undefined : world.entities.get(guid);
}

/** The event that holds the last position accepted from the server: a packet, or a client's own delta. */
export function serverEventOf({ accepted, delta }: Entity): EventOf<"position" | "entity"> | undefined {
  const deltaIsNewer =
    delta?.place && delta.provenance !== "modelled" && delta.frame > (accepted?.frame ?? -1);
  return deltaIsNewer ? delta : accepted;
}

export const serverPlaceOf = (entity: Entity): Place | undefined => serverEventOf(entity)?.place;

/** Where to show the entity: at its body, or where the server last put it. */
export const shownPlaceOf = (entity: Entity): Place | undefined =>
  entity.body?.place ?? serverPlaceOf(entity);

export const rotationOf = (entity: Entity): Rotation | undefined =>
  (entity.body ?? serverEventOf(entity))?.rotation;

export const physicsStateOf = (entity: Entity): number | undefined =>
  entity.physics?.state ?? entity.delta?.physicsState;

/** Undefined while its physics state is unknown. */
export function hasPhysicsFlag(entity: Entity, flag: keyof typeof PhysicsState): boolean | undefined {
  const state = physicsStateOf(entity);
  return state === undefined ? undefined : (state & PhysicsState[flag]) !== 0;
}

/** Those that are known to hold, for a list to show beside the name. */
export function conditionsOf(entity: Entity): ("dead" | "hidden" | "open")[] {
  const { identity, motion } = entity;
  const holds = {
    dead: motion?.forward === "dead" || ((identity?.behaviour ?? 0) & Behaviour.Corpse) !== 0,
    hidden: hasPhysicsFlag(entity, "Hidden"),
    open: motion?.forwardCommand === MotionCommand.On,
  };
  return (["dead", "hidden", "open"] as const).filter((condition) => holds[condition]);
}

export const incarnationOf = (entity: Entity): number | undefined =>
  entity.delta?.incarnation ?? entity.identity?.incarnation;

export const leashOffsetOf = (entity: Entity): number | undefined =>
  entity.step?.leashOffset ?? entity.leash?.offset;

export const nameOf = (entity: Entity, world: World): string | undefined =>
  entity.identity?.name ?? world.items.get(entity.guid)?.name;

/** What the source called it, else what its GUID and physics state give away. */
export function kindOf(entity: Entity): EntityKind | undefined {
  if (entity.identity?.kind) return entity.identity.kind;
  if (isPlayerGuid(entity.guid)) return "player";
  const state = physicsStateOf(entity) ?? 0;
  if (state & PhysicsState.Missile) return "projectile";
  return state & PhysicsState.Static ? "static" : undefined;
}
