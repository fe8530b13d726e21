import type { Check } from "../check";
import { forgottenNearby } from "./forgotten-nearby";
import { lifecycle } from "./lifecycle";
import { localId } from "./local-id";
import { sameCellRebucket } from "./same-cell-rebucket";
import { sealed } from "./sealed";
import { sequence } from "./sequence";
import { teardown } from "./teardown";
import { unsettledMove } from "./unsettled-move";

export const STREAM_CHECKS: readonly Check[] = [
  sequence,
  sealed,
  lifecycle,
  sameCellRebucket,
  localId,
  teardown,
  forgottenNearby,
  unsettledMove,
];
