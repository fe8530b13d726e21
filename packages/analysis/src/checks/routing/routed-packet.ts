// A route's effects follow it as events of their own. This gathers them, so that a check sees one packet
// whole. A client may record the steps, their effects or both, and a check uses what there is.
import { type Entity, type EventOf, PhysicsState, physicsStateOf, type RouteStep } from "@dreamscope/core";
import type { CheckContext, Watcher } from "../check";

export type Route = EventOf<"route">;
type Effect = EventOf<"queue" | "body" | "leash" | "presence">;

export interface RoutedPacket {
  readonly route: Route;
  readonly position: EventOf<"position"> | undefined;
  /** The entity as the route found it. */
  readonly before: Entity | undefined;
  readonly effects: readonly Effect[];
  /** Reports at the route, which may be done after later events. */
  report(message: string, divergence?: string): void;
}

interface Interest {
  readonly routes: (route: Route) => boolean;
  readonly effects: readonly Effect["type"][];
}

export const isFarSnap = (route: Route): boolean => route.arm === "FarSnapPlacement";
export const isTeleport = (route: Route): boolean => route.arm === "TeleportPlacement";
export const isPlacement = (route: Route): boolean => isFarSnap(route) || isTeleport(route);
export const isAirborneNoOperation = (route: Route): boolean => route.arm === "AirborneNoOperation";

export const wasSuperseded = ({ superseded, steps }: Route): boolean =>
  superseded ?? steps?.includes("stop-superseded") ?? false;

/** By the route's own word, or else by the entity's physics state. */
export const isProjectile = (route: Route | undefined, entity: Entity | undefined): boolean =>
  route?.role
    ? route.role === "projectile"
    : Boolean(((entity && physicsStateOf(entity)) ?? 0) & PhysicsState.Missile);

export const stepsAmong = ({ steps = [] }: Route, wanted: readonly RouteStep[]): RouteStep[] =>
  steps.filter((step) => wanted.includes(step));

export const unlessModelled = <Event extends { provenance: string }>(event?: Event): Event | undefined =>
  event?.provenance === "modelled" ? undefined : event;

/** The position that a route answers: its entity's newest, if that came in the same frame. */
export function positionOf(route: Route, entity: Entity | undefined): EventOf<"position"> | undefined {
  const position = unlessModelled(entity?.refused ?? entity?.accepted);
  return position?.frame === route.frame ? position : undefined;
}

function isFromTick(effect: Effect): boolean {
  if (effect.type === "body") return effect.cause !== "packet";
  if (effect.type !== "queue") return false;
  const { change, clearedBy } = effect;
  return change === "reached" || change === "stalled" || clearedBy === "landing" || clearedBy === "recovery";
}

export function watchRoutedPackets(
  context: CheckContext,
  interest: Interest,
  judge: (packet: RoutedPacket) => void,
): Watcher {
  let open: (RoutedPacket & { readonly effects: Effect[] }) | undefined;

  function close(): void {
    const packet = open;
    open = undefined;
    if (packet) judge(packet);
  }

  function gather(effect: Effect): void {
    if (open?.route.guid === effect.guid && !isFromTick(effect)) open.effects.push(effect);
  }

  function begin(route: Route): void {
    close();
    if (!interest.routes(route)) return;
    const { guid } = route;
    const moment = context.here();
    const before = context.world.entities.get(guid);
    open = {
      route,
      position: positionOf(route, before),
      before,
      effects: [],
      report(message, divergence) {
        context.report({ ...moment, guid, message, divergence });
      },
    };
  }

  return {
    ...Object.fromEntries(interest.effects.map((type) => [type, gather])),
    route: begin,
    frameEnd: close,
  };
}
