import { type CellId, type Vec3, ZERO } from "@dreamscope/core";
import { POLYGON_CLASSES } from "@dreamscope/geometry";
import { Box3, type Ray, Vector3 } from "three";
import { type PickedPolygon, polygonTarget } from "../layers/polygon-target";
import type { Target } from "../paint/pen";
import type { Picture } from "./picture";
import type { SolidMesh } from "./solid-mesh";

/** Says whether a landblock-local point of a polygon is drawn, and is not to be clicked through. */
type IsPickable = (point: Vec3, polygon: PickedPolygon) => boolean;

/** Three's own raycast tries every triangle of a mesh, and a dungeon has 70,000. This tries each solid's box first. */
function pickPolygon(
  { parts, positions, normals, classes, polygonIds }: SolidMesh,
  ray: Ray,
  isPickable: IsPickable,
): { point: Vector3; polygon: PickedPolygon } | undefined {
  const [box, a, b, c, met] = [new Box3(), new Vector3(), new Vector3(), new Vector3(), new Vector3()];
  let best: { point: Vector3; polygon: PickedPolygon } | undefined;
  let least = Infinity;
  for (const { owner, bounds, start, end } of parts) {
    box.min.copy(bounds.min);
    box.max.copy(bounds.max);
    if (!ray.intersectsBox(box.expandByScalar(0.01))) continue;
    for (let triangle = start; triangle < end; triangle++) {
      const at = 9 * triangle;
      a.fromArray(positions, at);
      b.fromArray(positions, at + 3);
      c.fromArray(positions, at + 6);
      if (!ray.intersectTriangle(a, b, c, true, met) || met.distanceTo(ray.origin) >= least) continue;
      const polygon = {
        owner,
        id: polygonIds[triangle] ?? 0,
        class: POLYGON_CLASSES[classes[3 * triangle] ?? 0] ?? "wall",
        plane: { normal: new Vector3().fromArray(normals, at) },
      };
      if (!isPickable(met, polygon)) continue;
      least = met.distanceTo(ray.origin);
      best = { point: met.clone(), polygon };
    }
  }
  return best;
}

/** Lets the pointer rest on and select the polygons of a mesh in the cell's landblock. */
export function targetMesh(
  { pen, context }: Picture,
  cell: CellId,
  mesh: SolidMesh,
  isPickable: IsPickable,
  toTarget = (polygon: PickedPolygon): Target => polygonTarget(context.studio, polygon),
): void {
  pen.targets.addMesh((ray) => {
    const corner = pen.projection.toScene({ cell, ...ZERO });
    const local = ray.clone();
    local.origin.sub(corner);
    const hit = pickPolygon(mesh, local, isPickable);
    return hit && { point: hit.point.add(corner), target: toTarget(hit.polygon) };
  });
}
