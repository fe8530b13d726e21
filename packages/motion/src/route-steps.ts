// What each step of a route does to a mover. A plan names the steps; this table gives them their meaning.
import {
  type Arm,
  type Draft,
  isIndoors,
  landblockOf,
  offsetBetween,
  type Place,
  type PlacementOutcome,
  placeIn,
  type RouteStep,
  scale,
  vec32,
  ZERO,
} from "@dreamscope/core";
import { isMoveTo } from "./dead-reckoning";
import { armLeash } from "./leash";
import { bodyDraft, leashDraft, type Mover, placeOn, presenceDraft, type Surroundings } from "./mover";
import { enqueue, type Pose } from "./queue";
import { type ClearedBy, flushQueue, queueDraft } from "./queue-events";
import type { RoutePlan } from "./route-plan";

/** One packet on its way through its steps. */
export interface Routing {
  readonly mover: Mover;
  readonly packet: Draft<"position">;
  readonly target: Pose;
  readonly plan: RoutePlan;
  readonly around: Surroundings;
  readonly drafts: Draft[];
  effect: NonNullable<Draft<"route">["effect"]>;
  placement: PlacementOutcome | undefined;
}

export type RouteActions = Readonly<Record<RouteStep, (routing: Routing) => void>>;

/** Two packets closer in time than this give no usable velocity. */
const SHORTEST_INTERVAL = 0.001;

const CLEARED_BY: Partial<Record<Arm, ClearedBy>> = {
  FarSnapPlacement: "far-snap",
  AirborneSnap: "airborne-snap",
  SteadyStateInterpolate: "snap",
  UnroutedCatchUp: "snap",
};

/** What each outcome of a placement writes to the body. */
export const PLACEMENT_WRITES: Readonly<Record<PlacementOutcome, "resolved" | "stored" | "nothing">> = {
  Committed: "resolved",
  Deferred: "nothing",
  RejectedByPlacement: "nothing",
  Refused: "stored",
  Contention: "stored",
  RejectedPreparation: "stored",
  NotApplicable: "stored",
};

function moveBody(routing: Routing, place: Place): void {
  const { mover, packet, plan, target } = routing;
  mover.place = place;
  mover.floor = place.z;
  if (packet.gate !== "ForcePosition") mover.rotation = target.rotation;
  const flies = plan.inputs.role === "projectile";
  if (!flies) {
    mover.contact = plan.inputs.grounded;
    mover.velocity = ZERO;
  }
  routing.drafts.push(bodyDraft(mover, "packet", flies ? vec32(mover.velocity) : mover.serverVelocity));
}

/** A direct write moves the point and not the body's own cell, which indoors stays pinned. */
function storedPlace(body: Place, target: Place): Place {
  const pinned = isIndoors(body.cell) && landblockOf(body.cell) === landblockOf(target.cell);
  return pinned ? placeIn(body.cell, target) : target;
}

function place(routing: Routing): void {
  const { mover, target, around } = routing;
  const placed = placeOn(around.terrain, mover, target.place);
  routing.placement = placed.outcome;
  const write = PLACEMENT_WRITES[placed.outcome];
  if (write === "nothing" || mover.retired) return;
  routing.effect = "placed";
  mover.cell = write === "stored" ? target.place.cell : placed.place.cell;
  moveBody(routing, write === "stored" ? storedPlace(mover.place, target.place) : placed.place);
}

function enqueueTarget(routing: Routing): void {
  const { mover, target, drafts } = routing;
  const movingTo = isMoveTo(mover.motion);
  const { queue, arrived, pruned, dropped } = enqueue(mover.queue, mover, target, movingTo);
  routing.effect = arrived ? "arrived" : "enqueued";
  if (!arrived) {
    mover.queue = queue;
    drafts.push(queueDraft(mover, "enqueued", { pruned, dropped }));
    return;
  }
  flushQueue(mover, "arrival", drafts);
  const { w, z } = mover.rotation;
  if (movingTo || (w === target.rotation.w && z === target.rotation.z)) return;
  mover.rotation = target.rotation;
  drafts.push(bodyDraft(mover, "packet", mover.underway ? undefined : ZERO));
}

function deriveVelocity({ mover, target, around }: Routing): void {
  const { server } = mover;
  const seconds = server ? around.now - server.time : 0;
  mover.serverVelocity =
    server && seconds > SHORTEST_INTERVAL
      ? vec32(scale(offsetBetween(server.place, target.place), 1 / seconds))
      : undefined;
}

/** Trackers and collision reports lie outside the model: the route only records that they were told. */
const outsideTheModel = (): void => {};

export const ROUTE_ACTIONS: RouteActions = {
  "take-packet-velocity": ({ mover, packet }) => {
    mover.serverVelocity = packet.velocity;
  },
  "derive-velocity": deriveVelocity,
  "cancel-move-to": ({ mover }) => {
    mover.motion = undefined;
    mover.runFactor = undefined;
    mover.serverVelocity = undefined;
  },
  unstick: ({ mover }) => {
    mover.stick = undefined;
  },
  "clear-queue": ({ mover, plan, drafts }) =>
    flushQueue(mover, (plan.arm && CLEARED_BY[plan.arm]) ?? "teleport", drafts),
  "disarm-leash": ({ mover, drafts }) => {
    if (!mover.leash?.armed) return;
    mover.leash = { ...mover.leash, armed: false };
    drafts.push(leashDraft(mover, mover.leash));
  },
  "notify-teleport": outsideTheModel,
  "end-collision-reports": outsideTheModel,
  place,
  "write-pose": (routing) => {
    routing.effect = "snapped";
    moveBody(routing, routing.target.place);
  },
  enqueue: enqueueTarget,
  // The guard has no work of its own: `runRoute` ends there if the mover was retired.
  "stop-superseded": () => {},
  "arm-leash": ({ mover, around, drafts }) => {
    mover.leash = armLeash(mover.place, mover.place, around.settings);
    drafts.push(leashDraft(mover, mover.leash));
  },
  "take-cell": ({ mover, target }) => {
    mover.cell = target.place.cell;
  },
  "record-server-position": ({ mover, target, around }) => {
    mover.server = { place: target.place, time: around.now };
  },
  present: ({ mover, effect, drafts }) => {
    if (effect === "placed" || effect === "snapped") drafts.push(presenceDraft(mover));
  },
};
