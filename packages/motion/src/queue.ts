// The interpolation queue of revision B. A queue is a value: each operation returns the next one, with
// what left it on the way.
import {
  distanceBetween,
  isIndoors,
  length,
  offsetBetween,
  type Place,
  type Rotation,
  scale,
  type Vec3,
} from "@dreamscope/core";
import { EPSILON } from "./settings";

export interface Pose {
  readonly place: Place;
  readonly rotation: Rotation;
}

export interface Queue {
  /** Head first. */
  readonly waypoints: readonly Pose[];
  /** The stall window: its ticks, its seconds, and the distance to the head when it opened. */
  readonly ticks: number;
  readonly seconds: number;
  readonly baseline: number;
  readonly failCount: number;
  readonly keepHeading: boolean;
  /** The last waypoint, if it was given up: recovery goes there. */
  readonly saved?: Pose;
}

export const QUEUE_CAPACITY = 20;
export const STALL_WINDOW_TICKS = 5;
/** One failure more than this sends the body to the tail. */
export const FAIL_LIMIT = 3;
const ARRIVAL_DISTANCE = 0.05;
const CLOSE_ENOUGH_DISTANCE = 0.2;
const LEAST_PROGRESS_RATIO = 0.3;
const BLIP_DISTANCE = { outdoors: 100, indoors: 20 };
const FALLBACK_CATCH_UP_SPEED = 7.5;
/** So large that the first window after an empty queue always passes. */
const NO_BASELINE = 999999;

export const EMPTY_QUEUE: Queue = {
  waypoints: [],
  ticks: 0,
  seconds: 0,
  baseline: NO_BASELINE,
  failCount: 0,
  keepHeading: false,
  saved: undefined,
};

export const clearQueue = ({ keepHeading }: Queue): Queue =>
  keepHeading ? { ...EMPTY_QUEUE, keepHeading } : EMPTY_QUEUE;

const catchUpSpeed = (maxSpeed: number): number =>
  2 * maxSpeed < EPSILON ? FALLBACK_CATCH_UP_SPEED : 2 * maxSpeed;

interface Enqueued {
  readonly queue: Queue;
  /** The body already stands on the target, so the queue was cleared instead. */
  readonly arrived: boolean;
  readonly pruned: readonly Pose[];
  readonly dropped: readonly Pose[];
}

export function enqueue(queue: Queue, body: Pose, target: Pose, movingTo: boolean): Enqueued {
  const { waypoints } = queue;
  const reach = (from: Pose): number => distanceBetween(from.place, target.place);
  const blip = isIndoors(body.place.cell) ? BLIP_DISTANCE.indoors : BLIP_DISTANCE.outdoors;
  if (reach(waypoints.at(-1) ?? body) > blip) {
    const doomed = { ...queue, waypoints: [...waypoints, target], failCount: FAIL_LIMIT + 1 };
    return { queue: doomed, arrived: false, pruned: [], dropped: [] };
  }
  if (reach(body) <= ARRIVAL_DISTANCE) {
    return { queue: clearQueue(queue), arrived: true, pruned: [], dropped: waypoints };
  }
  const end = waypoints.findLastIndex((waypoint) => reach(waypoint) >= ARRIVAL_DISTANCE) + 1;
  const start = Math.max(0, end - (QUEUE_CAPACITY - 1));
  const tail = { place: target.place, rotation: movingTo ? body.rotation : target.rotation };
  return {
    queue: { ...queue, waypoints: [...waypoints.slice(start, end), tail], keepHeading: movingTo },
    arrived: false,
    pruned: waypoints.slice(end),
    dropped: waypoints.slice(0, start),
  };
}

interface QueueTick {
  readonly body: Place;
  readonly contact: boolean;
  readonly sticky: boolean;
  readonly maxSpeed: number;
  readonly dt: number;
}

interface Advanced {
  readonly queue: Queue;
  /** Replaces the animation's step. */
  readonly step?: Vec3;
  readonly rotation?: Rotation;
  readonly retired?: { readonly waypoint: Pose; readonly reached: boolean };
}

function retireHead(queue: Queue, waypoint: Pose, body: Place, reached: boolean): Advanced {
  const waypoints = queue.waypoints.slice(1);
  const [next] = waypoints;
  const retired = { waypoint, reached };
  if (!next && reached) return { queue: clearQueue(queue), retired };
  const rest: Queue = {
    waypoints,
    ticks: 0,
    seconds: 0,
    baseline: next ? distanceBetween(body, next.place) : NO_BASELINE,
    failCount: queue.failCount + (reached ? 0 : 1),
    keepHeading: queue.keepHeading,
    saved: next ? queue.saved : waypoint,
  };
  return { queue: rest, retired };
}

export function advanceQueue(queue: Queue, { body, contact, sticky, maxSpeed, dt }: QueueTick): Advanced {
  const [head] = queue.waypoints;
  if (!head || !contact || !(dt > 0)) return { queue };
  const toHead = offsetBetween(body, head.place);
  const distance = length(toHead);
  if (distance < ARRIVAL_DISTANCE) return retireHead(queue, head, body, true);

  const speed = catchUpSpeed(maxSpeed);
  let next = { ...queue, ticks: queue.ticks + 1, seconds: queue.seconds + dt };
  if (next.ticks >= STALL_WINDOW_TICKS) {
    const progress = queue.baseline - distance;
    const passed =
      sticky || (progress >= EPSILON && progress / (next.seconds * speed) >= LEAST_PROGRESS_RATIO);
    if (!passed) return retireHead(queue, head, body, distance < CLOSE_ENOUGH_DISTANCE);
    next = { ...queue, ticks: 0, seconds: 0, baseline: distance };
  }
  return {
    queue: next,
    step: scale(toHead, Math.min(speed * dt, distance) / distance),
    rotation: queue.keepHeading ? undefined : head.rotation,
  };
}

/** Where a queue that has given up wants its body placed. */
export function recoveryTarget({ waypoints, failCount, saved }: Queue): Pose | undefined {
  const givenUp = failCount > FAIL_LIMIT || (failCount > 0 && waypoints.length === 0);
  return givenUp ? (waypoints.at(-1) ?? saved) : undefined;
}
