// The leash only brakes. Its anchor is read once, at arming; after that a single number, the offset,
// decides how much of each step is kept.
import { distanceBetween, isIndoors, type Place } from "@dreamscope/core";
import type { Settings } from "./settings";

export interface Leash {
  readonly armed: boolean;
  readonly anchor: Place;
  readonly start: number;
  readonly max: number;
  readonly offset: number;
}

type Gauge = Pick<Leash, "start" | "max" | "offset">;

/** Past this share of `max` the client refuses a jump, with error 0x47. */
const FULLY_CONSTRAINED_SHARE = 0.9;

export function armLeash(anchor: Place, body: Place, settings: Settings): Leash {
  const indoors = isIndoors(anchor.cell);
  return {
    armed: true,
    anchor,
    start: indoors ? settings.indoorLeashStart : settings.outdoorLeashStart,
    max: indoors ? settings.indoorLeashMax : settings.outdoorLeashMax,
    offset: distanceBetween(anchor, body),
  };
}

/** The share of a step that an armed leash lets through. */
export function brakeFactor({ offset, start, max }: Gauge, contact = true): number {
  if (!contact || offset <= start) return 1;
  return offset >= max ? 0 : (max - offset) / (max - start);
}

/** The leash after a step whose length, once braked, was `travelled`. */
export function payOut(leash: Leash, travelled: number, mode: Settings["leashMode"]): Leash {
  const { armed, anchor, start, max } = leash;
  return { armed, anchor, start, max, offset: mode === "accumulate" ? leash.offset + travelled : travelled };
}

/** Disarming does not lift it; a leash that was never armed is undefined. */
export const isFullyConstrained = (leash: Pick<Leash, "offset" | "max"> | undefined): boolean =>
  leash !== undefined && leash.offset > FULLY_CONSTRAINED_SHARE * leash.max;
