import type { Check } from "../check";
import { isPlacement, unlessModelled, watchRoutedPackets } from "./routed-packet";
import { counted, placementName } from "./wording";

export const queueSurvived: Check = {
  id: "far-snap/queue-survived",
  contract: "No waypoint outlives a far snap or a teleport, a projectile's included.",
  needs: "far snaps or teleports of an entity whose queue is recorded",
  layer: "queues",
  watch: (context) =>
    watchRoutedPackets(
      context,
      { routes: isPlacement, effects: ["queue"] },
      ({ route, before, effects, report }) => {
        const queue = effects.findLast((effect) => effect.type === "queue") ?? unlessModelled(before?.queue);
        if (!queue) return;
        context.judged();
        if (queue.depth === 0) return;
        report(
          `The queue should be empty after a ${placementName(route)}. It kept ${counted(queue.depth, "waypoint")}, which will drag the body back.`,
        );
      },
    ),
};
