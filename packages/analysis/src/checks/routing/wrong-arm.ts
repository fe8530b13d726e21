import { ARMS, type Guid } from "@dreamscope/core";
import { DEFAULT_SETTINGS, explainRoute, possibleArms } from "@dreamscope/motion";
import type { Check } from "../check";
import { positionOf, type Route } from "./routed-packet";
import { metres } from "./wording";

const snapsFromAfar = ({ arm, effect, bodyToTarget = 0, snapDistance }: Route): boolean =>
  arm === "SteadyStateInterpolate" &&
  effect === "snapped" &&
  bodyToTarget > (snapDistance ?? DEFAULT_SETTINGS.snapDistance);

type Divergence = readonly [
  id: string,
  applies: (route: Route) => boolean,
  describe: (route: Route) => string,
];

/** Routes that are right for acdream, and that the retail client would not take. */
const DIVERGENCES: readonly Divergence[] = [
  [
    "AP-87",
    snapsFromAfar,
    (route) =>
      `A near packet ${metres(route.bodyToTarget ?? 0)} from the body was snapped to. Retail would queue it.`,
  ],
  [
    "AP-135",
    ({ arm, steps }) => arm === "AirborneNoOperation" && Boolean(steps?.length),
    () => "An airborne packet recorded its cell, position and time. Retail would do nothing.",
  ],
  [
    "AP-137",
    ({ arm }) => arm === "UnroutedCatchUp",
    () => "A packet that could not be classified was caught up. Retail always has a player to classify by.",
  ],
  [
    "317",
    ({ steps }) => steps?.[0] === "take-packet-velocity",
    () => "The velocity in a position packet was applied. Retail never reads it.",
  ],
];

export const wrongArm: Check = {
  id: "route/wrong-arm",
  contract: "A packet takes the arm that the decision table gives for its recorded inputs.",
  needs: "routes with an arm and the inputs that chose it",
  layer: "arms",
  watch({ world, judged, report }) {
    // Each snap is worth a look; the other divergences are habits, told once for an entity.
    const told = new Map(DIVERGENCES.slice(1).map(([id]) => [id, new Set<Guid>()]));

    function reportDivergences(route: Route): void {
      const { frame, guid } = route;
      for (const [divergence, applies, describe] of DIVERGENCES) {
        if (!applies(route) || told.get(divergence)?.has(guid)) continue;
        told.get(divergence)?.add(guid);
        report({ frame, guid, message: describe(route), divergence });
      }
    }

    return {
      route(route) {
        const { frame, guid, arm } = route;
        if (!arm) return;
        const position = positionOf(route, world.entities.get(guid));
        const allowed = possibleArms(route, position);
        if (allowed.length >= ARMS.length) return;
        judged();
        if (allowed.includes(arm)) {
          reportDivergences(route);
          return;
        }
        const expected =
          allowed.length === 1
            ? explainRoute(route, position).verdict
            : `one of ${allowed.filter(Boolean).join(", ")}.`;
        report({ frame, guid, message: `The packet took ${arm}. Expected: ${expected}` });
      },
    };
  },
};
