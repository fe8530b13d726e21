import { distanceBetween } from "@dreamscope/core";
import type { Check } from "../check";
import { metres } from "../wording";
import { unlessModelled, watchRoutedPackets } from "./routed-packet";

/** Allows for a log that prints two decimals. */
const TOLERANCE = 0.02;

export const anchorPreMove: Check = {
  id: "leash/anchor-pre-move",
  contract: "A remote's leash is anchored where its body stands after the arm's steps.",
  needs: "routes that armed the leash, with its anchor and the body",
  layer: "leashes",
  watch: (context) =>
    watchRoutedPackets(
      context,
      { routes: ({ role, superseded }) => role !== "local" && !superseded, effects: ["leash", "body"] },
      ({ route, before, effects, report }) => {
        const leash = effects.findLast((effect) => effect.type === "leash");
        const written = effects.findLast((effect) => effect.type === "body");
        const queued = route.effect === "enqueued" || route.steps?.includes("enqueue");
        const unmoved = queued ? unlessModelled(before?.body) : undefined;
        const body = route.to ?? (written ?? unmoved)?.place;
        if (!leash?.armed || !leash.anchor || !body) return;
        context.judged();
        const apart = distanceBetween(leash.anchor, body);
        if (!(apart > TOLERANCE)) return;
        const early = route.from && distanceBetween(leash.anchor, route.from) <= TOLERANCE;
        report(
          `The anchor should be where the body stands after the packet. It is ${metres(apart)} away${early ? ", where the body stood before" : ""}.`,
        );
      },
    ),
};
