// Solids as arrays for the GPU, with enough beside them to name the polygon under the pointer. It does not load
// three, since the worker makes these too.
import { cross, dot, type Polygon, scale, subtract, type Vec3 } from "@dreamscope/core";
import {
  type Bounds,
  boundsOf,
  type Owner,
  type Solid,
  type Surface,
  seamFinder,
  type TriangleMesh,
  triangleMesh,
} from "@dreamscope/geometry";

export interface MeshPart {
  readonly owner: Owner;
  readonly bounds: Bounds;
  /** Its triangles, up to and without `end`. */
  readonly start: number;
  readonly end: number;
}

export interface SolidMesh extends Pick<TriangleMesh, "positions" | "normals" | "classes" | "wet"> {
  /** For each triangle, the id of its polygon. */
  readonly polygonIds: Uint32Array;
  readonly parts: readonly MeshPart[];
}

export const openingsOf = ({ portals }: Solid): Surface[] => portals.flatMap(({ opening }) => opening ?? []);

/** The side from which it shows. A portal's plane may face either way, and it shows from within its cell. */
export const frontOf = ({ portals }: Solid, surface: Surface): Vec3 =>
  surface.class === "portal" &&
  portals.some(({ opening, side }) => opening === surface && side === "negative")
    ? scale(surface.plane.normal, -1)
    : surface.plane.normal;

/** The GPU tells front from back by the order of the corners. */
function turnedTo(front: Vec3, surface: Surface): Surface {
  const { vertices } = surface;
  const first = vertices[0] as Vec3;
  let area = 0;
  for (let index = 2; index < vertices.length; index++) {
    const [a, b] = [vertices[index - 1] as Vec3, vertices[index] as Vec3];
    area += dot(front, cross(subtract(a, first), subtract(b, first)));
  }
  return area < 0 ? { ...surface, vertices: vertices.toReversed() } : surface;
}

/** For solids of one landblock. `choose` gives the polygons to take of each. */
export function solidMesh(
  solids: readonly Solid[],
  choose: (solid: Solid) => readonly Surface[] = ({ surfaces }) => surfaces,
): SolidMesh {
  const chosen = solids.map((solid) => ({
    ...solid,
    surfaces: choose(solid).map((surface) => turnedTo(frontOf(solid, surface), surface)),
    portals: [],
  }));
  const { positions, normals, classes, wet, polygons } = triangleMesh(chosen);
  const ids = chosen.flatMap(({ surfaces }) => surfaces.map(({ id }) => id));
  const parts: MeshPart[] = [];
  for (const { kind, id, cell, instance, surfaces } of chosen) {
    const start = parts.at(-1)?.end ?? 0;
    const end = surfaces.reduce((sum, { vertices }) => sum + vertices.length - 2, start);
    const bounds = boundsOf(surfaces.flatMap(({ vertices }) => vertices));
    if (bounds) parts.push({ owner: { kind, id, cell, instance }, bounds, start, end });
  }
  return { positions, normals, classes, wet, polygonIds: polygons.map((index) => ids[index] ?? 0), parts };
}

const seamsByPolygon = new WeakMap<Polygon, readonly boolean[]>();

/** For each edge of each polygon, whether the same flat face goes on beyond it. Cells of one shape share the answer. */
export function seamsOf({ surfaces }: Solid): (readonly boolean[])[] {
  if (!surfaces.every(({ local }) => seamsByPolygon.has(local))) {
    const find = seamFinder(surfaces.map(({ local }) => local));
    for (const { local } of surfaces) seamsByPolygon.set(local, find(local));
  }
  return surfaces.map(({ local }) => seamsByPolygon.get(local) ?? []);
}

/** Both ends of each edge, for line segments. */
export function edgePositions(
  surfaces: readonly Surface[],
  seams: readonly (readonly boolean[])[] = [],
): Float32Array {
  const numbers: number[] = [];
  surfaces.forEach(({ vertices }, polygon) => {
    vertices.forEach((to, index) => {
      const from = vertices.at(index - 1) ?? to;
      if (!seams[polygon]?.[index]) numbers.push(from.x, from.y, from.z, to.x, to.y, to.z);
    });
  });
  return new Float32Array(numbers);
}
