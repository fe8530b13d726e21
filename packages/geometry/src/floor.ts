import { add, type Place, scale, subtract } from "@dreamscope/core";
import { distanceToPlane } from "./polygon";
import { isNear, pointInLandblock, type Scene, type Surface } from "./scene";
import { crossedEdge } from "./sphere";

/**
 * The walkable polygon of a cell that the feet passed down through on their way, if any.
 * The crossing is taken `depth` below the polygon, so that feet which sink slowly cross exactly once.
 */
export function floorPassedThrough(scene: Scene, from: Place, to: Place, depth: number): Surface | undefined {
  for (const solid of scene.cells) {
    const start = pointInLandblock(solid.cell, from);
    const end = pointInLandblock(solid.cell, to);
    if (!isNear(solid, start, end, 2 * depth)) continue;
    const floor = solid.surfaces.find((surface) => {
      if (surface.class !== "walkable") return false;
      const before = distanceToPlane(surface.plane, start) + depth;
      const after = distanceToPlane(surface.plane, end) + depth;
      if (!(before >= 0 && after < 0)) return false;
      return !crossedEdge(surface, add(start, scale(subtract(end, start), before / (before - after))));
    });
    if (floor) return floor;
  }
  return undefined;
}
