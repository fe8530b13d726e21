import type { Check } from "../check";
import { isFarSnap, type RoutedPacket, watchRoutedPackets } from "./routed-packet";

/** Where the clear and the placement stand among the steps, or else among the effects; -1 if absent. */
function orderOf({ route: { steps }, effects }: RoutedPacket): { cleared: number; placed: number } {
  if (steps) return { cleared: steps.indexOf("clear-queue"), placed: steps.indexOf("place") };
  return {
    cleared: effects.findIndex((effect) => effect.type === "queue" && effect.depth === 0),
    placed: effects.findIndex((effect) => effect.type === "body"),
  };
}

export const farSnapOrder: Check = {
  id: "far-snap/order",
  contract: "A far snap stops the queue before it places the body.",
  needs: "far snaps that show both the queue's clear and the placement",
  layer: "queues",
  watch: (context) =>
    watchRoutedPackets(context, { routes: isFarSnap, effects: ["queue", "body"] }, (packet) => {
      const { cleared, placed } = orderOf(packet);
      if (cleared < 0 || placed < 0) return;
      context.judged();
      if (cleared < placed) return;
      packet.report(
        `The far snap should clear the queue, then place the body. The placement came as step ${placed + 1}, and the clear as step ${cleared + 1}.`,
      );
    }),
};
