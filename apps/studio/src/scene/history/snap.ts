import type { EventOf, Place } from "@dreamscope/core";

/** Where a route took the body from and to, if it moved it at once. Either end may be unknown. */
export function snapOf(route: EventOf<"route">): { from?: Place; to?: Place } | undefined {
  const { effect, arm, placement, from, to } = route;
  const placesBody = arm === "TeleportPlacement" || arm === "FarSnapPlacement" || arm === "AirborneSnap";
  const snapped = effect === "snapped" || effect === "placed" || placement !== undefined || placesBody;
  return snapped && (from || to) ? { from, to } : undefined;
}
