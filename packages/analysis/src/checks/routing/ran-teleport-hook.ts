import { TELEPORT_HOOK } from "@dreamscope/motion";
import type { Check } from "../check";
import { stepNames } from "../wording";
import { isFarSnap, stepsAmong, watchRoutedPackets } from "./routed-packet";

/** A far snap shares one action with the hook. */
const HOOK_ONLY = TELEPORT_HOOK.filter((step) => step !== "clear-queue");

export const ranTeleportHook: Check = {
  id: "far-snap/ran-teleport-hook",
  contract: "A far snap runs no teleport hook, and leaves the leash armed.",
  needs: "far snaps with their steps or their leash",
  layer: "leashes",
  watch: (context) =>
    watchRoutedPackets(context, { routes: isFarSnap, effects: ["leash"] }, ({ route, effects, report }) => {
      if (!route.steps && effects.length === 0) return;
      context.judged();
      const ran = stepsAmong(route, HOOK_ONLY);
      const disarmed = effects.some((effect) => effect.type === "leash" && !effect.armed);
      if (ran.length === 0 && !disarmed) return;
      const action = ran.length > 0 ? `ran ${stepNames(ran)}` : "disarmed the leash";
      report(
        `A far snap should only clear the queue and place the body. This one ${action}, as a teleport would.`,
      );
    }),
};
