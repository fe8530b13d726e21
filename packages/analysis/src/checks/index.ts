import type { Check } from "./check";
import { ROUTING_CHECKS } from "./routing";
import { STREAM_CHECKS } from "./stream";
import { SYMPTOM_CHECKS } from "./symptom";
import { WIRE_CHECKS } from "./wire";
import { WORLD_CHECKS } from "./world";

export const CHECKS: readonly Check[] = [
  ...ROUTING_CHECKS,
  ...SYMPTOM_CHECKS,
  ...STREAM_CHECKS,
  ...WIRE_CHECKS,
  ...WORLD_CHECKS,
];
