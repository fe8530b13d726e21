// A stand-in for animation root motion, which no capture holds: what a motion command would make a body do.
import {
  type Draft,
  facing,
  headingAlong,
  headingOf,
  length,
  offsetBetween,
  type Place,
  type Rotation,
  rotate,
  scale,
  type Vec3,
  vec,
  ZERO,
} from "@dreamscope/core";
import type { Pose } from "./queue";
import { EPSILON } from "./settings";

export type Motion = Draft<"motion">;

interface Stride {
  /** In world axes. */
  readonly step: Vec3;
  readonly rotation: Rotation;
  /** The forward speed factor, while the body runs forward. */
  readonly runFactor?: number;
}

/** Metres a second at a speed factor of 1, as the server moves its creatures. */
export const RUN_SPEED = 4;
export const WALK_SPEED = 3.12;
const SIDESTEP_SPEED = 1.25;
/** Fitted to real captures. */
const CHASE_SPEED = 2.5;
/** Our own choice. */
const TURN_DEGREES_PER_SECOND = (1.5 * 180) / Math.PI;

const MoveToOption = { CanWalk: 0x1, CanRun: 0x2, CanCharge: 0x10 };
const FORWARD_SPEEDS: Partial<Record<NonNullable<Motion["forward"]>, number>> = {
  run: RUN_SPEED,
  walk: WALK_SPEED,
};

export const isMoveTo = (motion: Motion | undefined): boolean =>
  motion?.kind === "move-to-object" || motion?.kind === "move-to-position";

const forwardSpeedOf = ({ forward, forwardSpeed = 1 }: Motion): number =>
  (FORWARD_SPEEDS[forward ?? "stand"] ?? 0) * forwardSpeed;

/** Whether the command would move or turn a body at all. */
export function isLively(motion: Motion): boolean {
  if (motion.kind !== "state") return isMoveTo(motion);
  return forwardSpeedOf(motion) !== 0 || Boolean(motion.sidestepSpeed) || Boolean(motion.turnSpeed);
}

function steer(motion: Motion, { rotation }: Pose, dt: number): Stride {
  const local = vec(SIDESTEP_SPEED * (motion.sidestepSpeed ?? 0) * dt, forwardSpeedOf(motion) * dt, 0);
  const turn = TURN_DEGREES_PER_SECOND * (motion.turnSpeed ?? 0) * dt;
  return {
    step: rotate(rotation, local),
    rotation: turn === 0 ? rotation : facing(headingOf(rotation) + turn),
    runFactor: motion.forward === "run" ? (motion.forwardSpeed ?? 1) : undefined,
  };
}

function runsTo({ options = 0, runThreshold = 0 }: Motion, distance: number): boolean {
  if (options & MoveToOption.CanCharge) return true;
  return (
    Boolean(options & MoveToOption.CanRun) && (!(options & MoveToOption.CanWalk) || distance > runThreshold)
  );
}

function approach(motion: Motion, body: Pose, goal: Place, dt: number): Stride {
  const toGoal = offsetBetween(body.place, goal);
  const distance = length(toGoal);
  const left = distance - (motion.stopDistance ?? 0);
  if (!(left > EPSILON && distance > EPSILON)) return { step: ZERO, rotation: body.rotation };
  const { speed = 1, runRate = 1 } = motion;
  const runs = runsTo(motion, distance);
  const pace = runs ? CHASE_SPEED * runRate * speed : WALK_SPEED * speed;
  return {
    step: scale(toGoal, Math.min(pace * dt, left) / distance),
    rotation: facing(headingAlong(toGoal)),
    runFactor: runs ? runRate * speed : undefined,
  };
}

/** One tick of a motion command. `target` is where the object of a move-to stands, if that is known. */
export function reckon(motion: Motion, body: Pose, target: Place | undefined, dt: number): Stride {
  if (motion.kind === "state") return steer(motion, body, dt);
  const goal = isMoveTo(motion) ? (target ?? motion.destination) : undefined;
  return goal ? approach(motion, body, goal, dt) : { step: ZERO, rotation: body.rotation };
}
