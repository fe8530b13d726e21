import type { ModelOptions } from "@dreamscope/core";

export const MODEL_DISTANCES = {
  farDistance: "Far distance",
  snapDistance: "Snap distance",
  outdoorLeashStart: "Outdoor leash start",
  outdoorLeashMax: "Outdoor leash max",
  indoorLeashStart: "Indoor leash start",
  indoorLeashMax: "Indoor leash max",
} as const satisfies Record<Exclude<keyof ModelOptions, "leashMode">, string>;

export type ModelDistance = keyof typeof MODEL_DISTANCES;

/** "far distance 80 m, leash mode accumulate"; empty for the model as it comes. */
export function describeWhatIf({ leashMode, ...distances }: ModelOptions = {}): string {
  return Object.entries(distances)
    .map(([key, metres]) => `${MODEL_DISTANCES[key as ModelDistance].toLowerCase()} ${metres} m`)
    .concat(leashMode ? `leash mode ${leashMode}` : [])
    .join(", ");
}
