import {
  type Entity,
  type Guid,
  type Plane,
  playerGuidOf,
  playerOf,
  type World,
  type WorldEvent,
} from "@dreamscope/core";
import { useMoment, useView } from "../../bindings/use-studio";

/** The body that collision figures are about: the selection, else the player. */
export const moverOf = (world: World, selected: Guid | undefined): Entity | undefined =>
  (selected === undefined ? undefined : world.entities.get(selected)) ?? playerOf(world);

export function useMover(): Entity | undefined {
  const selected = useView((view) => view.entity);
  return useMoment(({ world }) => moverOf(world, selected));
}

/** From the body's own resolve. A logged write names no body, and is taken to be the player's. */
export function contactPlaneOf(
  { guid, resolve }: Entity,
  world: World,
): { plane: Plane; origin: WorldEvent } | undefined {
  if (resolve?.contactPlane) return { plane: resolve.contactPlane, origin: resolve };
  const write = world.newest.contact;
  const stillHolds = write && guid === playerGuidOf(world) && resolve?.onGround !== false;
  return stillHolds ? { plane: write.plane, origin: write } : undefined;
}
