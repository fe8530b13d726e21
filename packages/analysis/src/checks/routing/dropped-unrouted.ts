import { isUnrouted } from "@dreamscope/motion";
import type { Check } from "../check";
import { positionOf } from "./routed-packet";

export const droppedUnrouted: Check = {
  id: "route/dropped-unrouted",
  contract: "A grounded packet that is classified null or rejected still moves its remote.",
  needs: "routes of grounded packets that were classified null or rejected, as in the login window",
  layer: "arms",
  onlyIf: "catchesUpUnrouted",
  watch: ({ world, judged, report }) => ({
    route(route) {
      const { frame, guid, arm, effect, role = "remote", disposition = "Unclassified" } = route;
      if (role !== "remote" || !(isUnrouted(route.disposition) || route.hasPlayer === false)) return;
      const position = positionOf(route, world.entities.get(guid));
      if (position?.gate === "Rejected" || !(route.grounded ?? position?.grounded)) return;
      // A modelled arm does not say that anything ran.
      if (route.armModelled && !effect) return;
      judged();
      if (effect ? effect !== "none" : arm) return;
      const message = `A grounded packet was ${disposition} and nothing handled it, so the remote did not move. UnroutedCatchUp should snap or enqueue it.`;
      report({ frame, guid, message });
    },
  }),
};
