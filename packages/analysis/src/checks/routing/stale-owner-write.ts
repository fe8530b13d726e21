import type { Guid, RouteStep } from "@dreamscope/core";
import type { Check, EventPosition } from "../check";
import { placementName, stepNames } from "../wording";
import { isPlacement, type Route, unlessModelled, wasSuperseded } from "./routed-packet";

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
  needs: "far snaps or teleports with their steps or their leash",
  layer: "arms",
  watch({ judged, report, here }) {
    /** The entity of the newest packet, whether it has gone since, and that packet's placement. */
    let owner: Guid | undefined;
    let gone = false;
    let placement: Route | undefined;
    let placedAt: EventPosition | undefined;

    function reportBreach(route: Route, action: string): void {
      const message = `The entity was superseded during its ${placementName(route)}, which should have stopped there. It still ${action}.`;
      report({ frame: route.frame, ...placedAt, guid: route.guid, message });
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
      route(route, entity) {
        gone = wasSuperseded(route) || (gone && route.guid === owner);
        owner = route.guid;
        placement = isPlacement(route) ? route : undefined;
        if (!placement) return;
        placedAt = here();
        if (route.steps || route.superseded !== undefined || unlessModelled(entity?.leash)) judged();
        const { steps = [] } = route;
        const late = gone
          ? steps.slice(steps.indexOf("place") + 1).filter((step) => WRITES.includes(step))
          : [];
        if (late.length > 0) reportBreach(route, `ran ${stepNames(late)}`);
      },
      leash({ guid, armed }) {
        if (gone && armed && placement?.guid === guid) reportBreach(placement, "armed the leash");
      },
      body({ guid, cause }) {
        if (gone && cause === "packet" && placement?.guid === guid && !wasSuperseded(placement)) {
          reportBreach(placement, "wrote the body");
        }
      },
    };
  },
};
