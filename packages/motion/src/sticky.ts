import { headingAlong, offsetBetween, type Place, type Vec3, vec, ZERO } from "@dreamscope/core";
import { EPSILON } from "./settings";

export interface Disc {
  readonly place: Place;
  readonly radius: number;
}

/** A stick lapses this long after it was set. */
export const STICK_SECONDS = 1;
/** The room that a sticky body leaves between itself and its target. */
const STICK_MARGIN = 0.3;
const FALLBACK_STICK_SPEED = 15;

/** The level step that closes, or opens, the gap to the target, and the heading that faces it. */
export function stickyStep(
  body: Disc,
  target: Disc,
  maxSpeed: number,
  dt: number,
): { step: Vec3; heading?: number } {
  const toTarget = offsetBetween(body.place, target.place);
  const centres = Math.hypot(toTarget.x, toTarget.y);
  if (centres < EPSILON) return { step: ZERO };
  const gap = centres - body.radius - target.radius - STICK_MARGIN;
  const speed = 5 * maxSpeed < EPSILON ? FALLBACK_STICK_SPEED : 5 * maxSpeed;
  const share = (Math.sign(gap) * Math.min(speed * dt, Math.abs(gap))) / centres;
  return { step: vec(toTarget.x * share, toTarget.y * share, 0), heading: headingAlong(toTarget) };
}
