import { dot, length, offsetBetween, type Vec3 } from "@dreamscope/core";
import type { Check } from "../check";
import { metres, speed } from "../wording";
import { isTeleport, unlessModelled, watchRoutedPackets } from "./routed-packet";

/** A velocity that is merely kept may point the teleport's way, but no runner has one as high as this. */
const IMPLAUSIBLE_SPEED = 20;
const LEAST_COSINE = 0.99;

const follows = (velocity: Vec3, leap: Vec3): boolean =>
  length(velocity) > IMPLAUSIBLE_SPEED &&
  dot(velocity, leap) > LEAST_COSINE * length(velocity) * length(leap);

export const synthesisedVelocity: Check = {
  id: "teleport/synthesised-velocity",
  contract: "No velocity is derived from the distance of a teleport.",
  needs: "teleports with their steps or the body's velocity",
  layer: "arms",
  watch: (context) =>
    watchRoutedPackets(context, { routes: isTeleport, effects: ["body"] }, (packet) => {
      const { route, position, before, effects } = packet;
      const body = effects.findLast((effect) => effect.type === "body");
      const velocity = body?.velocity;
      if (!route.steps && !velocity) return;
      context.judged();
      const from = route.from ?? unlessModelled(before?.body)?.place;
      const leap = from && body && offsetBetween(from, body.place);
      const mayKeepOne = route.role === "projectile" || position?.velocity !== undefined;
      const inferred = !mayKeepOne && velocity && leap && follows(velocity, leap);
      if (!inferred && !route.steps?.includes("derive-velocity")) return;
      const size = leap ? ` of ${metres(length(leap))}` : "";
      const result = velocity ? ` of ${speed(length(velocity))}` : "";
      packet.report(
        `A teleport is no movement, and should give no velocity. This one${size} was turned into a velocity${result}.`,
      );
    }),
};
