import { type Draft, isPlayerGuid, PhysicsState, ZERO } from "@dreamscope/core";
import { isLively, isMoveTo } from "./dead-reckoning";
import { bodyDraft, isOutOfRange, isTickable, type Mover, roleOf, type Surroundings } from "./mover";
import { flushQueue } from "./queue-events";
import { TICK_STAGES, type Tick, type TickStage } from "./tick-stages";

const REFERENCE_STAGES: readonly TickStage[] = Object.values(TICK_STAGES);
/** A projectile only flies, whatever queue or leash it kept from its time as a remote. */
const FLIGHT_STAGES: readonly TickStage[] = [TICK_STAGES.move, TICK_STAGES.report];

const SERVER_VELOCITY_SECONDS = 0.6;
/** With no terrain, nothing else would stop a missile that the server forgot. */
const LONGEST_FLIGHT_SECONDS = 10;

const serverVelocityCanLapse = (mover: Mover): boolean =>
  mover.serverVelocity !== undefined &&
  !isPlayerGuid(mover.guid) &&
  mover.contact &&
  !mover.stick &&
  !isMoveTo(mover.motion);

/** True if ticks would do nothing until the mover's next message, so that a caller can stop ticking it. */
export function isResting(mover: Mover, { now, settings, terrain }: Surroundings): boolean {
  if (!isTickable(mover)) return true;
  if (mover.underway || mover.velocity !== ZERO || mover.stick || serverVelocityCanLapse(mover)) return false;
  if (!mover.contact) return !terrain || !(mover.physicsState & PhysicsState.Gravity);
  if (mover.queue.waypoints.length > 0 || mover.queue.failCount > 0) return false;
  return !mover.motion || !isLively(mover.motion) || now - mover.heardAt > settings.motionTimeout;
}

function letTimersLapse(mover: Mover, { now, terrain }: Surroundings, drafts: Draft[]): void {
  const silence = now - mover.heardAt;
  if (mover.stick && now >= mover.stick.until) mover.stick = undefined;
  if (!terrain && silence > LONGEST_FLIGHT_SECONDS) mover.velocity = ZERO;
  if (silence > SERVER_VELOCITY_SECONDS && serverVelocityCanLapse(mover)) {
    mover.serverVelocity = undefined;
    if (mover.suspended) drafts.push(bodyDraft(mover, "tick", ZERO));
  }
}

/** Out of range nothing is ticked, nor on the frame on which it comes back. */
function sitsOut(mover: Mover, around: Surroundings): boolean {
  const wasSuspended = mover.suspended;
  mover.suspended = isOutOfRange(mover, around);
  if (mover.suspended) mover.underway = false;
  return mover.suspended || wasSuspended;
}

/** Advances the mover by `dt` seconds. One that neither moves nor wants to gives no events. */
export function tickMover(
  mover: Mover,
  dt: number,
  around: Surroundings,
  stages: readonly TickStage[] = REFERENCE_STAGES,
): Draft[] {
  const drafts: Draft[] = [];
  if (!(dt > 0) || isResting(mover, around)) return drafts;
  if (!sitsOut(mover, around)) {
    if (mover.landingDue) flushQueue(mover, "landing", drafts);
    const tick: Tick = {
      mover,
      around,
      dt,
      from: mover.place,
      fromRotation: mover.rotation,
      contact: mover.contact,
      drafts,
      wanted: ZERO,
      step: ZERO,
      driver: undefined,
      brake: undefined,
    };
    for (const stage of roleOf(mover) === "projectile" ? FLIGHT_STAGES : stages) stage(tick);
  }
  letTimersLapse(mover, around, drafts);
  return drafts;
}
