import type { Check } from "../check";
import { cellMismatch } from "./cell-mismatch";
import { containerMismatch } from "./container-mismatch";
import { forcedPosition } from "./forced-position";
import { lostFragment } from "./lost-fragment";
import { movedWithoutMotion } from "./moved-without-motion";
import { stackTotal } from "./stack-total";
import { stalePosition } from "./stale-position";
import { teleportUnfinished } from "./teleport-unfinished";
import { unknownObject } from "./unknown-object";

export const WIRE_CHECKS: readonly Check[] = [
  stalePosition,
  unknownObject,
  lostFragment,
  cellMismatch,
  teleportUnfinished,
  forcedPosition,
  movedWithoutMotion,
  stackTotal,
  containerMismatch,
];
