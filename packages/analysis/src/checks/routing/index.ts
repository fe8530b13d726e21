import type { Check } from "../check";
import { airborneBodyWritten } from "./airborne-body-written";
import { airborneBookkeeping } from "./airborne-bookkeeping";
import { anchorPreMove } from "./anchor-pre-move";
import { armCount } from "./arm-count";
import { brakedAirborne } from "./braked-airborne";
import { droppedUnrouted } from "./dropped-unrouted";
import { fabricatedPlayer } from "./fabricated-player";
import { farSnapFlags } from "./far-snap-flags";
import { farSnapOrder } from "./far-snap-order";
import { leashPulled } from "./leash-pulled";
import { parentMismatch } from "./parent-mismatch";
import { queueSurvived } from "./queue-survived";
import { ranTeleportHook } from "./ran-teleport-hook";
import { staleOwnerWrite } from "./stale-owner-write";
import { synthesisedVelocity } from "./synthesised-velocity";
import { teleportHook } from "./teleport-hook";
import { wrongArm } from "./wrong-arm";

export const ROUTING_CHECKS: readonly Check[] = [
  wrongArm,
  fabricatedPlayer,
  droppedUnrouted,
  staleOwnerWrite,
  farSnapOrder,
  queueSurvived,
  farSnapFlags,
  ranTeleportHook,
  armCount,
  anchorPreMove,
  leashPulled,
  brakedAirborne,
  airborneBookkeeping,
  airborneBodyWritten,
  teleportHook,
  synthesisedVelocity,
  parentMismatch,
];
