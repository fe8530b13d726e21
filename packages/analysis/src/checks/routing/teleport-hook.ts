import type { Entity, RouteStep } from "@dreamscope/core";
import { TELEPORT_HOOK } from "@dreamscope/motion";
import type { Check } from "../check";
import { stepNames } from "../wording";
import { isProjectile, isTeleport, type Route, stepsAmong } from "./routed-packet";

/** A projectile has a hook to run only if it was a remote first, which its other actions give away. */
function actionsDue(route: Route, entity: Entity | undefined): readonly RouteStep[] {
  const bare = isProjectile(route, entity) && stepsAmong(route, TELEPORT_HOOK.slice(0, -1)).length === 0;
  return bare ? ["end-collision-reports"] : TELEPORT_HOOK;
}

const NO_HOOK = "A teleport should run its whole hook. The client logged that this one ran none of it.";

export const teleportHook: Check = {
  id: "teleport/hook",
  contract: "A teleport runs all six actions of its hook before it places the body.",
  needs: "teleports with their steps, or with word of their hook",
  layer: "arms",
  watch: ({ world, judged, report }) => ({
    route(route) {
      const { frame, guid, steps, hookRan } = route;
      if (!steps && hookRan !== undefined) {
        judged();
        if (!hookRan) report({ frame, guid, message: NO_HOOK });
      }
      if (!steps || !isTeleport(route)) return;
      judged();
      const placed = steps.includes("place") ? steps.indexOf("place") : steps.length;
      const due = actionsDue(route, world.entities.get(guid));
      const skipped = due.filter((action) => !steps.includes(action));
      const late = due.filter((action) => steps.indexOf(action) > placed);
      const faults = [
        ...(skipped.length > 0 ? [`skipped ${stepNames(skipped)}`] : []),
        ...(late.length > 0 ? [`ran ${stepNames(late)} after the placement`] : []),
      ];
      if (faults.length === 0) return;
      const message = `A teleport should run its whole hook before the placement. This one ${faults.join(" and ")}.`;
      report({ frame, guid, message });
    },
  }),
};
