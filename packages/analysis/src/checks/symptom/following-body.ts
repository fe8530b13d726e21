import {
  type Entity,
  type EventOf,
  PhysicsState,
  physicsStateOf,
  playerGuidOf,
  type World,
} from "@dreamscope/core";
import { unlessModelled } from "../routing/routed-packet";

/** The local player leads its packets, and a projectile flies by itself. */
export function followsServer(entity: Entity, world: World): boolean {
  const role = entity.route?.role ?? "remote";
  const flies = (physicsStateOf(entity) ?? 0) & PhysicsState.Missile;
  return role === "remote" && !flies && entity.guid !== playerGuidOf(world);
}

/** The body that ought to follow this packet, as it stood when the packet came. */
export function followingBody(packet: EventOf<"position">, world: World): EventOf<"body"> | undefined {
  const entity = world.entities.get(packet.guid);
  const follows = entity && packet.cause === "update" && followsServer(entity, world);
  return follows ? unlessModelled(entity.body) : undefined;
}
