import type { EventOf, Guid } from "@dreamscope/core";
import type { Check } from "../check";
import { counted, placementName } from "../wording";
import { isPlacement, type RoutedPacket, unlessModelled, watchRoutedPackets } from "./routed-packet";

type Queue = EventOf<"queue">;

/** A log that samples the queue as a packet arrives tells nothing of the packet's effect until its next sample. */
const isSampleBefore = (queue: Queue, { route }: RoutedPacket): boolean =>
  queue.change === undefined && !route.steps && route.frame - queue.frame <= 1;

export const queueSurvived: Check = {
  id: "far-snap/queue-survived",
  contract: "No waypoint outlives a far snap or a teleport, a projectile's included.",
  needs: "far snaps or teleports of an entity whose queue is recorded",
  layer: "queues",
  watch(context) {
    const awaitingSample = new Map<Guid, RoutedPacket>();

    function judge({ route, report }: RoutedPacket, { depth }: Queue): void {
      context.judged();
      if (depth === 0) return;
      report(
        `The queue should be empty after a ${placementName(route)}. It kept ${counted(depth, "waypoint")}, which will drag the body back.`,
      );
    }

    const watcher = watchRoutedPackets(context, { routes: isPlacement, effects: ["queue"] }, (packet) => {
      const after = packet.effects.findLast((effect) => effect.type === "queue");
      const queue = after ?? unlessModelled(packet.before?.queue);
      if (!queue) return;
      if (!after && queue.depth > 0 && isSampleBefore(queue, packet)) awaitingSample.set(queue.guid, packet);
      else judge(packet, queue);
    });

    return {
      ...watcher,
      route(route, entity) {
        watcher.route?.(route, entity);
        awaitingSample.delete(route.guid);
      },
      queue(queue, entity) {
        watcher.queue?.(queue, entity);
        const packet = awaitingSample.get(queue.guid);
        if (packet && awaitingSample.delete(queue.guid) && queue.change !== "enqueued") judge(packet, queue);
      },
    };
  },
};
