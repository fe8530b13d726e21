import type { Check } from "../check";
import { cellMismatch } from "./cell-mismatch";
import { containerMismatch } from "./container-mismatch";
import { doorOpenAndSolid } from "./door-open-and-solid";
import { errorDisconnect } from "./error-disconnect";
import { farCreate } from "./far-create";
import { forcedPosition } from "./forced-position";
import { guidReused } from "./guid-reused";
import { lostFragment } from "./lost-fragment";
import { movedWithoutMotion } from "./moved-without-motion";
import { neverGrounded } from "./never-grounded";
import { remoteLeftHidden } from "./remote-left-hidden";
import { stackTotal } from "./stack-total";
import { stalePosition } from "./stale-position";
import { teleportUnfinished } from "./teleport-unfinished";
import { unansweredInput } from "./unanswered-input";
import { unansweredRequest } from "./unanswered-request";
import { unansweredResend } from "./unanswered-resend";
import { unknownAttacker } from "./unknown-attacker";
import { unknownObject } from "./unknown-object";

export const WIRE_CHECKS: readonly Check[] = [
  stalePosition,
  unknownObject,
  unknownAttacker,
  lostFragment,
  cellMismatch,
  teleportUnfinished,
  forcedPosition,
  movedWithoutMotion,
  stackTotal,
  containerMismatch,
  remoteLeftHidden,
  farCreate,
  guidReused,
  unansweredRequest,
  unansweredInput,
  doorOpenAndSolid,
  neverGrounded,
  unansweredResend,
  errorDisconnect,
];
