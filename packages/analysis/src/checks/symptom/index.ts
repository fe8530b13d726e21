import type { Check } from "../check";
import { drift } from "./drift";
import { fellThrough } from "./fell-through";
import { freeze } from "./freeze";
import { invisibleSolid } from "./invisible-solid";
import { jolt } from "./jolt";
import { notFinite } from "./not-finite";
import { stuck } from "./stuck";
import { zPop } from "./z-pop";

export const SYMPTOM_CHECKS: readonly Check[] = [
  freeze,
  jolt,
  zPop,
  invisibleSolid,
  fellThrough,
  drift,
  stuck,
  notFinite,
];
