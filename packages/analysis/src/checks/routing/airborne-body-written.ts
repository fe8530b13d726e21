import { distanceBetween, type Place } from "@dreamscope/core";
import type { Check } from "../check";
import { metres, stepNames } from "../wording";
import {
  isAirborneNoOperation,
  type RoutedPacket,
  stepsAmong,
  unlessModelled,
  watchRoutedPackets,
} from "./routed-packet";

const TOLERANCE = 0.001;

function writeOf({ route, before, effects }: RoutedPacket): string | undefined {
  const stood = route.from ?? unlessModelled(before?.body)?.place;
  const shift = (place?: Place): number => (stood && place ? distanceBetween(stood, place) : 0);
  const body = shift(route.to ?? effects.findLast((effect) => effect.type === "body")?.place);
  if (body > TOLERANCE) return `moved the body by ${metres(body)}`;
  const shadow = shift(effects.findLast((effect) => effect.type === "presence")?.shadow);
  if (shadow > TOLERANCE) return `moved the collision shadow by ${metres(shadow)}`;
  const writes = stepsAmong(route, ["write-pose", "place", "present"]);
  return writes.length > 0 ? `ran ${stepNames(writes)}` : undefined;
}

export const airborneBodyWritten: Check = {
  id: "airborne/body-written",
  contract: "An airborne packet that is not routed moves neither the body nor its collision shadow.",
  needs: "airborne packets with their steps or their body",
  layer: "arms",
  watch: (context) =>
    watchRoutedPackets(
      context,
      { routes: isAirborneNoOperation, effects: ["body", "presence"] },
      (packet) => {
        const { route, before } = packet;
        if (!route.steps && !route.from && !unlessModelled(before?.body)) return;
        // A log of dispositions does not tell what the packet then did to the body.
        if (route.armModelled && packet.effects.length === 0) return;
        context.judged();
        const action = writeOf(packet);
        if (action) packet.report(`An airborne packet should leave the body alone. This one ${action}.`);
      },
    ),
};
