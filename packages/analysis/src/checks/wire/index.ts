import type { Check } from "../check";

export const WIRE_CHECKS: readonly Check[] = [];
