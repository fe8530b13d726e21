// The model has no terrain, so its bodies keep their height where a client's would fall or climb. A route that
// only this explains says nothing of where the body was.
import { type Draft, NO_CELL, offsetBetween, PhysicsState, ZERO } from "@dreamscope/core";
import { type Mover, receivePosition } from "@dreamscope/motion";
import type { ClientWorld } from "./client-world";

/** Further below the body than a step down or a slope accounts for. */
const LEDGE_METRES = 1;
/** Metres a second. */
const FALLING_SPEED = 1;
/** Less way than this since the last packet, and the ground under the body is the same. */
const STANDING_METRES = 0.5;

const levelLength = ({ x, y }: { x: number; y: number }): number => Math.hypot(x, y);

function hasLeftTheGround(mover: Mover, { place, grounded, velocity }: Draft<"position">): boolean {
  if (grounded !== false) return false;
  // A body that was launched has a fall of its own, down to the height at which it began.
  if (mover.velocity === ZERO && (velocity?.z ?? 0) < -FALLING_SPEED) return true;
  const ground = mover.contact ? mover.place.z : Math.min(mover.place.z, mover.floor);
  return place.z < ground - LEDGE_METRES;
}

/** A body that has moved on, or left the ground, would be near the packet, but for its height. */
function isOffByHeight(mover: Mover, { place }: Draft<"position">, snapDistance: number): boolean {
  const gap = offsetBetween(mover.place, place);
  if (Math.abs(gap.z) <= snapDistance || levelLength(gap) > Math.abs(gap.z)) return false;
  if (!mover.wasGrounded) return true;
  return !!mover.server && levelLength(offsetBetween(mover.server.place, place)) > STANDING_METRES;
}

function withoutPlaceBefore(route: Draft<"route">): Draft<"route"> {
  const isMoved = route.effect === "placed" || route.effect === "snapped";
  const unknown = { from: undefined, bodyToTarget: undefined, to: isMoved ? route.to : undefined };
  // Whether a near packet snaps or glides depends on where the body was.
  const choice = route.arm === "SteadyStateInterpolate" ? { effect: undefined, steps: undefined } : {};
  return { ...route, ...unknown, ...choice };
}

/** Routes an accepted position, and returns its events for `bodies.publish`. */
export function routePosition(
  { bodies, settings }: ClientWorld,
  mover: Mover,
  position: Draft<"position">,
): Draft[] {
  const isRemote = !mover.isLocal && mover.cell !== NO_CELL && !(mover.physicsState & PhysicsState.Missile);
  const isOrdinary = isRemote && !position.teleportAdvanced;
  if (isOrdinary && hasLeftTheGround(mover, position)) bodies.letFall(mover);
  const isUnknown =
    isRemote &&
    (bodies.isFalling(mover) || (isOrdinary && isOffByHeight(mover, position, settings.snapDistance)));
  const drafts = receivePosition(mover, position, bodies.around());
  return isUnknown
    ? drafts.map((draft) => (draft.type === "route" ? withoutPlaceBefore(draft) : draft))
    : drafts;
}
