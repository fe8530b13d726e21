import type { Check } from "../check";

export const SYMPTOM_CHECKS: readonly Check[] = [];
