import type { Manifest, ModelOptions } from "@dreamscope/core";

export const MODEL_DISTANCES = {
  farDistance: "Far distance",
  snapDistance: "Snap distance",
  outdoorLeashStart: "Outdoor leash start",
  outdoorLeashMax: "Outdoor leash max",
  indoorLeashStart: "Indoor leash start",
  indoorLeashMax: "Indoor leash max",
} as const satisfies Record<Exclude<keyof ModelOptions, "leashMode">, string>;

export type ModelDistance = keyof typeof MODEL_DISTANCES;

/** Tells a what-if from the capture's plain import: "With far distance 80 m: session.pcap". */
export function titleWithModel({ title, sources, options }: Manifest): string {
  const { leashMode, ...distances } = options.model ?? {};
  const settings = Object.entries(distances)
    .map(([key, metres]) => `${MODEL_DISTANCES[key as ModelDistance].toLowerCase()} ${metres} m`)
    .concat(leashMode ? `leash mode ${leashMode}` : []);
  return sources.length > 0 && settings.length > 0 ? `With ${settings.join(", ")}: ${title}` : title;
}

const LEASHES = [
  ["outdoorLeashStart", "outdoorLeashMax"],
  ["indoorLeashStart", "indoorLeashMax"],
] as const;

/** The settings that the model cannot use. Give the defaults too, since a leash's start is held to its maximum. */
export function refusedModelSettings(model: ModelOptions): { setting: ModelDistance; message: string }[] {
  const noDistance = (Object.keys(MODEL_DISTANCES) as ModelDistance[])
    .filter((setting) => !(Number.isFinite(model[setting] ?? 0) && (model[setting] ?? 0) >= 0))
    .map((setting) => ({
      setting,
      message: `${MODEL_DISTANCES[setting]} must be a number of metres from 0 up.`,
    }));
  const backwards = LEASHES.filter(
    ([start, max]) => (model[start] ?? 0) > (model[max] ?? Number.POSITIVE_INFINITY),
  ).map(([start, max]) => ({
    setting: start,
    message: `${MODEL_DISTANCES[start]} (${model[start]} m) is beyond the leash's maximum (${model[max]} m).`,
  }));
  return [...noDistance, ...backwards];
}
