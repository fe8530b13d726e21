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
