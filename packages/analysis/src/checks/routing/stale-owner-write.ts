import type { Guid, RouteStep } from "@dreamscope/core";
import type { Check } from "../check";
import { isPlacement, type Route, wasSuperseded } from "./routed-packet";
import { placementName, stepNames } from "./wording";

const WRITES: readonly RouteStep[] = [
  "write-pose",
  "enqueue",
  "arm-leash",
  "take-cell",
  "record-server-position",
  "present",
];

export const staleOwnerWrite: Check = {
  id: "route/stale-owner-write",
  contract:
    "A far snap or teleport stops, before it arms or writes, if its entity was replaced or torn down.",
  needs: "routes of far snaps or teleports",
  layer: "arms",
  watch({ judged, report }) {
    /** The entity of the newest packet, whether it has gone since, and that packet's placement. */
    let owner: Guid | undefined;
    let gone = false;
    let placement: Route | undefined;

    function accuse(route: Route, deed: string): void {
      const message = `The entity was superseded during its ${placementName(route)}, which should have stopped there. It still ${deed}.`;
      report({ frame: route.frame, guid: route.guid, message });
      placement = undefined;
    }

    return {
      position({ guid }) {
        owner = guid;
        gone = false;
        placement = undefined;
      },
      entity({ guid, edge }) {
        if (edge === "Deleted" && guid === owner) gone = true;
      },
      route(route) {
        gone = wasSuperseded(route) || (gone && route.guid === owner);
        owner = route.guid;
        placement = isPlacement(route) ? route : undefined;
        if (!placement) return;
        judged();
        const { steps = [] } = route;
        const late = gone
          ? steps.slice(steps.indexOf("place") + 1).filter((step) => WRITES.includes(step))
          : [];
        if (late.length > 0) accuse(route, `ran ${stepNames(late)}`);
      },
      leash({ guid, armed }) {
        if (gone && armed && placement?.guid === guid) accuse(placement, "armed the leash");
      },
      body({ guid, cause }) {
        if (gone && cause === "packet" && placement?.guid === guid && !wasSuperseded(placement)) {
          accuse(placement, "wrote the body");
        }
      },
    };
  },
};
