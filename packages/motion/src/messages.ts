// What a mover does with every message but a position.
import {
  type Draft,
  FACING_NORTH,
  isFiniteVec,
  PhysicsState,
  type Vec3,
  vec32,
  ZERO,
} from "@dreamscope/core";
import type { Motion } from "./dead-reckoning";
import { isValidPose } from "./gate";
import { bodyDraft, isDrawn, type Mover, presenceDraft, roleOf } from "./mover";
import { STICK_SECONDS } from "./sticky";

/** A faster rise than this takes a body off the ground. */
const TAKE_OFF_SPEED = 0.5;

function hasFiniteRates(motion: Motion): boolean {
  const { forwardSpeed = 0, sidestepSpeed = 0, turnSpeed = 0, speed = 0, runRate = 0 } = motion;
  return Number.isFinite(forwardSpeed + sidestepSpeed + turnSpeed + speed + runRate);
}

export function receiveMotion(mover: Mover, motion: Motion, now: number): void {
  if (!hasFiniteRates(motion)) return;
  mover.motion = motion;
  mover.heardAt = now;
  mover.runFactor = motion.forward === "run" ? (motion.forwardSpeed ?? 1) : undefined;
  mover.runRate = motion.runRate ?? mover.runFactor ?? mover.runRate;
  mover.stick = motion.stickTo ? { target: motion.stickTo, until: now + STICK_SECONDS } : undefined;
}

function launch(mover: Mover, velocity: Vec3): void {
  mover.velocity = velocity;
  if (mover.contact) mover.floor = mover.place.z;
  if (velocity.z > TAKE_OFF_SPEED) mover.contact = false;
}

export function receiveVector(mover: Mover, { velocity, spin = ZERO }: Draft<"vector">, now: number): void {
  if (!isFiniteVec(velocity) || !isFiniteVec(spin)) return;
  launch(mover, velocity);
  mover.spin = spin;
  if (roleOf(mover) === "projectile") mover.heardAt = now;
}

/** Returns a `presence` event if the new state changes what is drawn or what collides. */
export function receivePhysicsState(mover: Mover, state: number): Draft[] {
  const before = presenceDraft(mover);
  const wasMissile = (mover.physicsState & PhysicsState.Missile) !== 0;
  const isMissile = (state & PhysicsState.Missile) !== 0;
  mover.physicsState = state;
  if (isMissile !== wasMissile) mover.adopted = isMissile;
  if (wasMissile && (!isMissile || !isDrawn(state))) mover.velocity = ZERO;
  const after = presenceDraft(mover);
  return after.drawn === before.drawn && after.solid === before.solid ? [] : [after];
}

/** The local player's own report of where it is. A jump's velocity is in world axes. */
export function receiveCommand(mover: Mover, command: Draft<"command">, now: number): Draft[] {
  const { place, rotation, velocity, action } = command;
  if (!isValidPose(place, rotation ?? FACING_NORTH)) return [];
  mover.place = place;
  mover.cell = place.cell;
  mover.rotation = rotation ?? mover.rotation;
  mover.heardAt = now;
  mover.contact = action === "jump" || (command.grounded ?? mover.contact);
  mover.floor = mover.contact ? place.z : Math.min(mover.floor, place.z);
  if (mover.contact) mover.velocity = ZERO;
  if (action === "jump" && velocity && isFiniteVec(velocity)) launch(mover, velocity);
  const stillVelocity = mover.underway ? undefined : vec32(mover.velocity);
  return [bodyDraft(mover, "command", stillVelocity)];
}
