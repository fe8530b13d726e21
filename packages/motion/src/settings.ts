import type { Client, ModelOptions } from "@dreamscope/core";
import { CLIENT_RULES, type ClientRules } from "./clients";

export interface Settings extends Readonly<Required<ModelOptions>> {
  /** Seconds for which a motion command moves a body after the last word about it. */
  readonly motionTimeout: number;
  readonly rules: ClientRules;
}

export const DEFAULT_SETTINGS: Settings = {
  farDistance: 96,
  snapDistance: 4,
  leashMode: "overwrite",
  outdoorLeashStart: 10,
  outdoorLeashMax: 50,
  indoorLeashStart: 5,
  indoorLeashMax: 20,
  // Remotes report about once a second, and a capture has no walls to stop a runner that fell silent.
  motionTimeout: 1.5,
  rules: CLIENT_RULES.acdream,
};

/** The client's values, with the given ones in their place. */
export function resolveSettings(options: Partial<Settings> = {}, client: Client = "acdream"): Settings {
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  return { ...DEFAULT_SETTINGS, rules: CLIENT_RULES[client], ...Object.fromEntries(given) };
}

/** Below this the client takes a length, a speed or a time for zero. */
export const EPSILON = 0.0002;

/** What a modelled value takes for granted when the source is a packet capture. */
export const CAPTURE_ASSUMPTIONS: readonly string[] = [
  "There is no terrain and nothing to collide with: every placement succeeds, and a jump ends at the height where it began.",
  "Dead reckoning from the newest motion command stands in for animation, for up to 1.5 s after an entity's last message.",
  "A body is in contact if the previous accepted packet was grounded.",
  "The local player follows its own reports. The server moves it only by a create, a teleport or a forced position.",
  "Each frame is one tick: the client's object clock is not modelled.",
];
