import type { Check } from "../check";

export const ROUTING_CHECKS: readonly Check[] = [];
