import type { RouteStep } from "@dreamscope/core";
import { STEP_LABELS } from "@dreamscope/motion";
import type { Route } from "./routing/routed-packet";

export const metres = (value: number, digits = 2): string => `${value.toFixed(digits)} m`;

export const speed = (value: number): string => `${value.toFixed(1)} m/s`;

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const stepNames = (steps: readonly RouteStep[]): string =>
  steps.map((step) => `"${STEP_LABELS[step]}"`).join(", ");

export const placementName = ({ arm }: Route): string =>
  arm === "FarSnapPlacement" ? "far snap" : "teleport";
