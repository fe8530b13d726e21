import { length, type Place, playerGuidOf, worldPoint } from "@dreamscope/core";
import type { Check } from "../check";
import { metres } from "../wording";
import { isFarSnap, positionOf } from "./routed-packet";

/** Wide enough for a distance of 49 km in float32, or one that a log rounded. */
const TOLERANCE = 0.1;

/** A client's origin is the world's corner, or that of the landblock on which it is centred. */
const isDistanceToOrigin = (place: Place, distance: number): boolean =>
  [worldPoint(place), place].some((point) => Math.abs(length(point) - distance) < TOLERANCE);

export const fabricatedPlayer: Check = {
  id: "route/fabricated-player",
  contract: "While there is no local player, no remote is classified far by its distance to (0, 0, 0).",
  needs: "routes that say whether there was a local player, or how far away",
  layer: "arms",
  watch: ({ world, judged, report }) => ({
    route(route) {
      const { frame, guid, hasPlayer, playerDistance } = route;
      if (hasPlayer === undefined && playerDistance === undefined) return;
      judged();
      if (!isFarSnap(route) || (hasPlayer !== false && playerGuidOf(world) !== undefined)) return;
      const place = positionOf(route, world.entities.get(guid))?.place;
      const toOrigin = place && playerDistance !== undefined && isDistanceToOrigin(place, playerDistance);
      if (!toOrigin && hasPlayer !== false) return;
      const measure = toOrigin ? `, as ${metres(playerDistance)} away: its distance to (0, 0, 0)` : "";
      const message = `With no local player the packet has no distance to be far by. It was far-snapped${measure}.`;
      report({ frame, guid, message });
    },
  }),
};
