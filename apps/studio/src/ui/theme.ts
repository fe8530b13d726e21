import type { Arm, EntityKind } from "@dreamscope/core";

/** The present value of a colour in tokens.css, for a canvas. Read it again when the theme changes. */
export const colourOf = (token: string): string =>
  getComputedStyle(document.documentElement).getPropertyValue(`--${token}`).trim();

/** An arm has one colour everywhere, and a glyph and a name so that colour is never its only sign. */
export const ARM_STYLES: Record<
  Arm,
  { readonly label: string; readonly token: string; readonly glyph: string }
> = {
  SteadyStateInterpolate: { label: "Interpolate", token: "arm-interpolate", glyph: "I" },
  AirborneSnap: { label: "Airborne snap", token: "arm-airborne", glyph: "A" },
  FarSnapPlacement: { label: "Far snap", token: "arm-far", glyph: "F" },
  TeleportPlacement: { label: "Teleport", token: "arm-teleport", glyph: "T" },
  UnroutedCatchUp: { label: "Unrouted", token: "arm-unrouted", glyph: "U" },
  AirborneNoOperation: { label: "No operation", token: "arm-none", glyph: "N" },
};

/** In the order in which lists group them. */
export const KIND_LABELS: Record<EntityKind | "unknown", string> = {
  player: "Players",
  creature: "Creatures",
  projectile: "Projectiles",
  unknown: "Kind unknown",
  item: "Items",
  static: "Static",
};
