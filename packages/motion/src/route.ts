import { type Draft, type Place, type RouteStep, ZERO } from "@dreamscope/core";
import type { Mover, Surroundings } from "./mover";
import { flushQueue } from "./queue-events";
import { planRoute, type RoutePlan, routeInputs } from "./route-plan";
import { ROUTE_ACTIONS, type RouteActions, type Routing } from "./route-steps";

function routeDraft(routing: Routing, steps: RouteStep[], from: Place): Draft<"route"> {
  const { mover, plan, placement } = routing;
  const { inputs } = plan;
  return {
    type: "route",
    guid: mover.guid,
    arm: plan.arm,
    disposition: plan.disposition,
    role: inputs.role,
    hasPlayer: inputs.hasPlayer,
    hasCell: inputs.hasCell,
    teleportAdvanced: inputs.teleportAdvanced,
    grounded: inputs.grounded,
    bodyContact: inputs.bodyContact,
    firstPacket: inputs.firstPacket,
    willTick: inputs.willTick,
    sticky: inputs.sticky,
    playerDistance: Number.isNaN(inputs.playerDistance) ? undefined : inputs.playerDistance,
    bodyToTarget: inputs.bodyToTarget,
    farDistance: inputs.farDistance,
    snapDistance: inputs.snapDistance,
    steps,
    effect: routing.effect,
    placement,
    placementFlags: placement && plan.placementFlags,
    superseded: placement && mover.retired,
    from: inputs.hasCell ? from : undefined,
    to: mover.place,
  };
}

/** With no terrain to say where the ground is, the packets say it. */
function takeContactFromPacket(mover: Mover, grounded: boolean): void {
  mover.contact = grounded;
  if (grounded) mover.velocity = ZERO;
}

/** The client finds the ground on its next sweep. Here the packet has already put the body on it. */
function land({ mover, plan, drafts }: Routing): void {
  if (plan.inputs.rules.airborneSnapClearsQueue) flushQueue(mover, "landing", drafts);
  else mover.landingDue = mover.queue.waypoints.length > 0;
}

/** Carries out a plan, and returns the `route` event followed by its effects in the order they happened. */
export function runRoute(
  mover: Mover,
  packet: Draft<"position">,
  plan: RoutePlan,
  around: Surroundings,
  actions: RouteActions = ROUTE_ACTIONS,
): Draft[] {
  const { place: from, contact: hadContact } = mover;
  const target = { place: packet.place, rotation: packet.rotation ?? mover.rotation };
  const routing: Routing = {
    mover,
    packet,
    target,
    plan,
    around,
    drafts: [],
    effect: "none",
    placement: undefined,
  };
  const ran: RouteStep[] = [];
  for (const step of plan.steps) {
    const isGuard = step === "stop-superseded";
    if (isGuard && !mover.retired) continue;
    ran.push(step);
    if (isGuard) break;
    actions[step](routing);
  }
  const { role, grounded, rules } = plan.inputs;
  const isIgnored = role === "remote" && !plan.arm && !rules.catchesUpUnrouted;
  if (role === "remote" && !isIgnored) {
    if (!around.terrain) takeContactFromPacket(mover, grounded);
    if (mover.contact && !hadContact) land(routing);
  }
  if (!isIgnored) mover.wasGrounded = grounded;
  mover.heardAt = around.now;
  return [routeDraft(routing, ran, from), ...routing.drafts];
}

/** A position that the gate refused reaches no arm, and gives no events. */
export function receivePosition(mover: Mover, packet: Draft<"position">, around: Surroundings): Draft[] {
  if (packet.gate === "Rejected") return [];
  return runRoute(mover, packet, planRoute(routeInputs(mover, packet, around)), around);
}
