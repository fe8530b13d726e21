// The stages of one tick, in the client's order. Each may replace or scale the step of those before it.
import {
  add,
  type Draft,
  facing,
  headingOf,
  isIndoors,
  length,
  movePlace,
  offsetBetween,
  PhysicsState,
  type Place,
  placeIn,
  type Rotation,
  scale,
  type Vec3,
  vec,
  vec32,
  ZERO,
} from "@dreamscope/core";
import { RUN_SPEED, reckon } from "./dead-reckoning";
import { brakeFactor, payOut } from "./leash";
import { bodyDraft, type Mover, placeOn, roleOf, type Surroundings } from "./mover";
import { advanceQueue, recoveryTarget } from "./queue";
import { flushQueue, queueDraft } from "./queue-events";
import { EPSILON } from "./settings";
import { stickyStep } from "./sticky";

export interface Tick {
  readonly mover: Mover;
  readonly around: Surroundings;
  readonly dt: number;
  /** The body as the tick found it. */
  readonly from: Place;
  readonly fromRotation: Rotation;
  readonly contact: boolean;
  readonly drafts: Draft[];
  /** In world axes: the step before the leash, and as it stands now. */
  wanted: Vec3;
  step: Vec3;
  driver: Draft<"step">["driver"];
  brake: number | undefined;
}

export type TickStage = (tick: Tick) => void;

export const GRAVITY = -9.8;
const SPEED_CAP = 50;
const DEGREES_PER_RADIAN = 180 / Math.PI;

/** Off a run the client leaves out the factor of 4, so a walker catches up more slowly than it walks. */
const maxSpeedOf = ({ runFactor, runRate }: Mover): number =>
  runFactor === undefined ? runRate : RUN_SPEED * runFactor;

const isHidden = (mover: Mover): boolean => (mover.physicsState & PhysicsState.Hidden) !== 0;

function drive(tick: Tick, driver: Tick["driver"], step: Vec3): void {
  tick.wanted = step;
  tick.step = step;
  tick.driver = driver;
}

function animate(tick: Tick): void {
  const { mover, around, dt } = tick;
  const { motion } = mover;
  if (!motion || !mover.contact || isHidden(mover)) return;
  if (around.now - mover.heardAt > around.settings.motionTimeout) return;
  const target = motion.target ? around.locate(motion.target)?.place : undefined;
  const stride = reckon(motion, mover, target, dt);
  drive(tick, "animation", mover.scale === 1 ? stride.step : scale(stride.step, mover.scale));
  mover.rotation = stride.rotation;
  mover.runFactor = stride.runFactor;
}

/** Only a collision sweep changes an indoor cell, so with no terrain the body takes its waypoint's. */
function followWaypointCell(mover: Mover, waypoint: Place): void {
  const { place } = mover;
  if (place.cell === waypoint.cell || !(isIndoors(place.cell) || isIndoors(waypoint.cell))) return;
  mover.place = movePlace(waypoint, offsetBetween(waypoint, place));
}

function interpolate(tick: Tick): void {
  const { mover, around, dt } = tick;
  if (mover.queue.waypoints.length === 0) return;
  const { queue, step, rotation, retired } = advanceQueue(mover.queue, {
    body: mover.place,
    contact: mover.contact,
    sticky: mover.stick !== undefined,
    maxSpeed: maxSpeedOf(mover),
    dt,
  });
  mover.queue = queue;
  if (step) {
    drive(tick, "queue", step);
    mover.rotation = rotation ?? tick.fromRotation;
  }
  if (!retired) return;
  const { reached, waypoint } = retired;
  tick.drafts.push(
    reached ? queueDraft(mover, "reached") : queueDraft(mover, "stalled", { dropped: [waypoint] }),
  );
  if (reached && !around.terrain) followWaypointCell(mover, waypoint.place);
}

function stick(tick: Tick): void {
  const { mover, around, dt } = tick;
  const target = mover.stick && around.locate(mover.stick.target);
  if (!target) return;
  const { step, heading } = stickyStep(mover, target, maxSpeedOf(mover), dt);
  drive(tick, "sticky", step);
  if (heading !== undefined) mover.rotation = facing(heading);
}

function brake(tick: Tick): void {
  const { mover, around } = tick;
  if (!mover.leash?.armed) return;
  tick.brake = brakeFactor(mover.leash, mover.contact);
  if (tick.brake !== 1) tick.step = scale(tick.step, tick.brake);
  mover.leash = payOut(mover.leash, length(tick.step), around.settings.leashMode);
}

/** How far velocity and gravity carry the body, which the leash does not touch. */
function coast({ mover, around, dt }: Tick): Vec3 {
  // With no terrain, only a body that was launched falls: nothing would catch one that was not.
  const loose = !mover.contact && (around.terrain !== undefined || mover.velocity !== ZERO);
  const fall = loose && mover.physicsState & PhysicsState.Gravity ? GRAVITY * dt : 0;
  if (isHidden(mover) || (mover.velocity === ZERO && fall === 0)) return ZERO;
  const { x, y, z } = scale(mover.velocity, Math.min(1, SPEED_CAP / length(mover.velocity)));
  mover.velocity = vec(x, y, z + fall);
  if (mover.spin.z)
    mover.rotation = facing(headingOf(mover.rotation) - mover.spin.z * dt * DEGREES_PER_RADIAN);
  return vec(x * dt, y * dt, (z + fall / 2) * dt);
}

function sweepWithoutTerrain(mover: Mover, to: Place): { place: Place; contact: boolean } {
  const cameDown = !mover.contact && mover.velocity.z < 0 && to.z <= mover.floor;
  if (!cameDown || roleOf(mover) === "projectile") return { place: to, contact: mover.contact };
  mover.velocity = ZERO;
  return {
    place: placeIn(to.cell, vec(to.x, to.y, mover.floor)),
    contact: mover.wasGrounded || mover.isLocal,
  };
}

function move(tick: Tick): void {
  const { mover, around } = tick;
  const drift = coast(tick);
  const total = drift === ZERO ? tick.step : add(tick.step, drift);
  if (length(total) < EPSILON) return;
  const to = movePlace(mover.place, total);
  const swept = around.terrain ? around.terrain.sweep(mover, to) : sweepWithoutTerrain(mover, to);
  if (!swept) return;
  if (swept.place.cell !== tick.from.cell) mover.cell = swept.place.cell;
  mover.place = swept.place;
  mover.contact = swept.contact;
  if (!swept.contact) return;
  mover.velocity = ZERO;
  if (!tick.contact) flushQueue(mover, "landing", tick.drafts);
}

function stepDraft({ mover, wanted, step, driver, contact, brake }: Tick): Draft<"step"> {
  const wanted32 = vec32(wanted);
  return {
    type: "step",
    guid: mover.guid,
    wanted: wanted32,
    braked: step === wanted ? wanted32 : vec32(step),
    driver,
    contact,
    brake: brake && Math.fround(brake),
    leashOffset: mover.leash?.armed ? Math.fround(mover.leash.offset) : undefined,
    stallTicks: driver === "queue" ? mover.queue.ticks : undefined,
  };
}

function report(tick: Tick): void {
  const { mover, from, fromRotation, dt } = tick;
  const turned = mover.rotation.w !== fromRotation.w || mover.rotation.z !== fromRotation.z;
  const underway = mover.place !== from || length(tick.wanted) >= EPSILON;
  if (underway || turned || mover.underway) {
    const velocity = vec32(scale(offsetBetween(from, mover.place), 1 / dt));
    tick.drafts.push(stepDraft(tick), bodyDraft(mover, "tick", velocity));
  }
  mover.underway = underway;
}

/** Needs no contact and bypasses the leash. A placement that fails is tried again on the next tick. */
function recover({ mover, around, drafts }: Tick): void {
  const target = recoveryTarget(mover.queue);
  if (!target) return;
  const { outcome, place } = placeOn(around.terrain, mover, target.place);
  if (outcome !== "Committed") return;
  mover.place = place;
  mover.cell = place.cell;
  mover.rotation = target.rotation;
  drafts.push(bodyDraft(mover, "recovery", ZERO));
  flushQueue(mover, "recovery", drafts);
}

/** In order. */
export const TICK_STAGES = { animate, interpolate, stick, brake, move, report, recover } as const;
