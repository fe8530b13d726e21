import { type EventOf, PhysicsState, physicsStateOf, playerGuidOf, type World } from "@dreamscope/core";
import { unlessModelled } from "../routing/routed-packet";

/**
 * The body that ought to follow this packet, as it stood when the packet came. The local player leads its
 * packets and a projectile flies by itself, so neither has one.
 */
export function followingBody(packet: EventOf<"position">, world: World): EventOf<"body"> | undefined {
  const entity = world.entities.get(packet.guid);
  if (!entity || packet.cause === "create" || packet.guid === playerGuidOf(world)) return undefined;
  const flies = entity.route?.role === "projectile" || (physicsStateOf(entity) ?? 0) & PhysicsState.Missile;
  return flies || entity.route?.role === "local" ? undefined : unlessModelled(entity.body);
}
