// From a packet to the ordered steps that answer it, as data. Nothing here changes the mover.
import {
  type Arm,
  type Disposition,
  type Draft,
  distanceBetween,
  FACING_NORTH,
  isPlayerGuid,
  NO_CELL,
  type RouteStep,
} from "@dreamscope/core";
import { type ClassifierInputs, chooseArm, classify, SNAP_FLAGS } from "./classifier";
import type { ClientRules } from "./clients";
import { isValidPose } from "./gate";
import { isOutOfRange, isTickable, type Mover, roleOf, type Surroundings } from "./mover";

export interface RouteInputs extends ClassifierInputs {
  readonly rules: ClientRules;
  readonly bodyContact: boolean;
  readonly firstPacket: boolean;
  readonly willTick: boolean;
  readonly sticky: boolean;
  readonly bodyToTarget: number;
  readonly snapDistance: number;
  readonly hasVelocity: boolean;
  readonly isPlayer: boolean;
  readonly adopted: boolean;
}

export interface RoutePlan {
  readonly inputs: RouteInputs;
  readonly disposition: Disposition;
  readonly reason: string;
  readonly arm: Arm | undefined;
  readonly steps: readonly RouteStep[];
  readonly placementFlags: number;
}

export const TELEPORT_HOOK: readonly RouteStep[] = [
  "cancel-move-to",
  "unstick",
  "clear-queue",
  "disarm-leash",
  "notify-teleport",
  "end-collision-reports",
];

export function routeInputs(mover: Mover, position: Draft<"position">, around: Surroundings): RouteInputs {
  const { player, settings, terrain } = around;
  return {
    rules: settings.rules,
    role: roleOf(mover),
    gate: position.gate,
    validPosition: isValidPose(position.place, position.rotation ?? FACING_NORTH),
    hasPlayer: player !== undefined,
    hasCell: mover.cell !== NO_CELL,
    teleportAdvanced: position.teleportAdvanced ?? false,
    grounded: position.cause === "create" || (position.grounded ?? true),
    playerDistance: player ? Math.fround(distanceBetween(position.place, player)) : Number.NaN,
    farDistance: Math.fround(settings.farDistance),
    bodyContact: terrain ? mover.contact : mover.wasGrounded,
    firstPacket: mover.server === undefined,
    willTick: isTickable(mover) && !isOutOfRange(mover, around),
    sticky: mover.stick !== undefined,
    bodyToTarget: Math.fround(distanceBetween(mover.place, position.place)),
    snapDistance: Math.fround(settings.snapDistance),
    hasVelocity: position.velocity !== undefined,
    isPlayer: isPlayerGuid(mover.guid),
    adopted: mover.adopted,
  };
}

const mustSnap = (inputs: RouteInputs): boolean =>
  inputs.firstPacket ||
  (!inputs.willTick && inputs.rules.snapsUntickedBody) ||
  inputs.bodyToTarget > inputs.snapDistance;

function velocitySteps(inputs: RouteInputs): RouteStep[] {
  if (inputs.hasVelocity) return ["take-packet-velocity"];
  return inputs.firstPacket ? [] : ["derive-velocity"];
}

function remoteSteps(arm: Arm, inputs: RouteInputs): RouteStep[] {
  const velocity = velocitySteps(inputs);
  const record: RouteStep[] = ["record-server-position", "present"];
  const afterPlacement: RouteStep[] = ["stop-superseded", "arm-leash", ...record];
  const afterSnap: RouteStep[] = ["arm-leash", "take-cell", ...record];
  switch (arm) {
    case "TeleportPlacement":
      return [...TELEPORT_HOOK, "place", ...afterPlacement];
    case "AirborneNoOperation":
      return ["take-cell", "record-server-position"];
    case "AirborneSnap":
      return inputs.isPlayer && inputs.rules.airborneSnapClearsQueue
        ? [...velocity, "write-pose", "clear-queue", ...afterSnap]
        : [...velocity, "write-pose", ...afterSnap];
    case "FarSnapPlacement":
      return [...velocity, "clear-queue", "place", ...afterPlacement];
    case "SteadyStateInterpolate":
    case "UnroutedCatchUp":
      return mustSnap(inputs)
        ? [...velocity, "clear-queue", "write-pose", ...afterSnap]
        : [...velocity, "enqueue", "arm-leash", ...record];
  }
}

/** A projectile's leash is never armed, though the classifier asks for it. */
function projectileSteps(arm: Arm | undefined, { adopted }: RouteInputs): RouteStep[] {
  const place: RouteStep[] = ["place", "stop-superseded", "present"];
  if (arm === "TeleportPlacement")
    return adopted ? [...TELEPORT_HOOK, ...place] : ["end-collision-reports", ...place];
  if (arm === "FarSnapPlacement") return adopted ? ["clear-queue", ...place] : place;
  return [];
}

/** What the classifier asks of the local player, in the order that it asks. */
function localSteps(disposition: Disposition, { gate, rules }: RouteInputs): RouteStep[] {
  switch (disposition) {
    case "SetPositionSimple":
      return gate === "ForcePosition"
        ? ["place", "present"]
        : ["place", ...TELEPORT_HOOK, "arm-leash", "present"];
    case "Interpolate":
      return ["arm-leash", "enqueue"];
    case "NoPositionOperation":
      return rules.leashesLocalPlayer ? ["arm-leash"] : [];
    default:
      return [];
  }
}

function stepsOf(arm: Arm | undefined, disposition: Disposition, inputs: RouteInputs): RouteStep[] {
  if (inputs.role === "local") return localSteps(disposition, inputs);
  if (inputs.role === "projectile") return projectileSteps(arm, inputs);
  return arm ? remoteSteps(arm, inputs) : [];
}

export function planRoute(inputs: RouteInputs): RoutePlan {
  const { disposition, reason } = classify(inputs, inputs.rules);
  const { role, grounded, bodyContact } = inputs;
  const arm = chooseArm({ role, disposition, grounded, bodyContact }, inputs.rules);
  const steps = stepsOf(arm, disposition, inputs);
  return { inputs, disposition, reason, arm, steps, placementFlags: SNAP_FLAGS };
}
