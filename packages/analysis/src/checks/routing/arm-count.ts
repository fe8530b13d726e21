import type { Guid } from "@dreamscope/core";
import { CLIENT_RULES, type ClientRules } from "@dreamscope/motion";
import type { Check } from "../check";
import { counted } from "../wording";
import { isProjectile, type RoutedPacket, wasSuperseded, watchRoutedPackets } from "./routed-packet";

/** Undefined where the packet is exempt, or the recording does not say what kind it was. */
function armingsDue({ route, position }: RoutedPacket, rules: ClientRules): number | undefined {
  if (wasSuperseded(route) || route.role === "local" || position?.gate === "Rejected") return undefined;
  if (route.arm) return route.arm === "AirborneNoOperation" ? 0 : 1;
  if (route.role === "remote" && !rules.catchesUpUnrouted) return 0;
  const grounded = route.grounded ?? position?.grounded;
  return route.role && grounded !== undefined ? Number(grounded) : undefined;
}

function armingsSeen({ route, effects }: RoutedPacket): number {
  let steps = 0;
  let events = 0;
  for (const step of route.steps ?? []) if (step === "arm-leash") steps++;
  for (const effect of effects) if (effect.type === "leash" && effect.armed) events++;
  return Math.max(steps, events);
}

export const armCount: Check = {
  id: "leash/arm-count",
  contract:
    "Each accepted grounded or teleport packet arms the leash exactly once, and an airborne one never.",
  needs: "routes with their steps, or with the leash's armings",
  layer: "leashes",
  watch(context) {
    const projectiles = new Set<Guid>();
    let recordsLeash = false;
    return watchRoutedPackets(context, { routes: () => true, effects: ["leash"] }, (packet) => {
      const { route, report } = packet;
      recordsLeash ||= route.role !== "local" && packet.effects.length > 0;
      const due = armingsDue(packet, CLIENT_RULES[context.client]);
      if (due === undefined || !(route.steps || recordsLeash)) return;
      context.judged();
      const seen = armingsSeen(packet);
      if (seen === due) return;
      if (!isProjectile(route, packet.before) || seen > 0) {
        const subject = route.arm ?? (due ? "A packet that is grounded" : "A packet that takes no arm");
        const rule = due ? "should arm the leash once" : "should leave the leash alone";
        report(`${subject} ${rule}. It was armed ${counted(seen, "time")}.`);
      } else if (!projectiles.has(route.guid)) {
        projectiles.add(route.guid);
        report("A projectile's packet did not arm its leash. Retail would arm it once.", "AP-141");
      }
    });
  },
};
