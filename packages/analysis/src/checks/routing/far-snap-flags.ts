import { flagNames, formatId, PlacementFlag } from "@dreamscope/core";
import { SNAP_FLAGS } from "@dreamscope/motion";
import type { Check } from "../check";
import { placementName } from "../wording";
import { isPlacement } from "./routed-packet";

const describe = (flags: number): string =>
  `${formatId(flags, 4)} (${flagNames(flags, PlacementFlag).join(", ") || "none"})`;

export const farSnapFlags: Check = {
  id: "far-snap/flags",
  contract: "A far snap or teleport places with the flags 0x1012.",
  needs: "placements with their flags",
  layer: "arms",
  watch: ({ judged, report }) => ({
    route(route) {
      const { frame, guid, placementFlags } = route;
      if (placementFlags === undefined || !isPlacement(route)) return;
      judged();
      if (placementFlags === SNAP_FLAGS) return;
      const message = `The ${placementName(route)} should place with ${describe(SNAP_FLAGS)}. It used ${describe(placementFlags)}.`;
      report({ frame, guid, message });
    },
  }),
};
