import type { Place, World } from "@dreamscope/core";
import { fixedEntitiesNear, type Obstacles, obstaclesOf, reaches } from "@dreamscope/geometry";
import type { StreamedWorld } from "./streamed-world";

/** An entity that has not changed keeps its solids, and so the scene keeps its identity. */
const placed = new WeakMap<Place, { readonly from: readonly unknown[]; readonly obstacles: Obstacles }>();

/** The doors and fixtures within `reach` that stop a body now, and whose shapes have arrived. */
export function entityObstacles(world: StreamedWorld, now: World, centre: Place, reach: number): Obstacles[] {
  return fixedEntitiesNear(now.entities.values(), centre, reach).flatMap((fixed) => {
    const shape = world.shapeOf(fixed.entity);
    if (!shape) return [];
    const from = [shape, fixed.rotation, fixed.entity.identity];
    const known = placed.get(fixed.place);
    const isKnown = known?.from.every((part, index) => part === from[index]);
    const obstacles = known && isKnown ? known.obstacles : obstaclesOf(fixed, shape.collision);
    placed.set(fixed.place, { from, obstacles });
    return reaches(obstacles, centre, reach) ? [obstacles] : [];
  });
}
