import { POLYGON_CLASSES } from "./polygon";
import type { Solid, Surface } from "./scene";
import { isNearestCornerWet } from "./terrain";

/** Triangles for one draw call, with no shared vertices, in landblock-local metres. Every buffer can be transferred. */
export interface TriangleMesh {
  /** Three numbers for each vertex. */
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  /** For each vertex, its polygon's index in `POLYGON_CLASSES`. */
  readonly classes: Uint8Array;
  /** For each vertex, 1 at a corner of terrain that is water. */
  readonly wet: Uint8Array;
  /** For each vertex, the cell that it belongs to or stands in. */
  readonly cells: Uint32Array;
  /** For each triangle, its polygon's index in the list that the mesh was made from. */
  readonly polygons: Uint32Array;
}

/** The polygons of the solids, then the openings of their portals. A mesh's `polygons` index this list. */
export const meshSurfaces = (solids: readonly Solid[]): Surface[] => [
  ...solids.flatMap(({ surfaces }) => surfaces),
  ...solids.flatMap(({ portals }) => portals.flatMap(({ opening }) => opening ?? [])),
];

/** For solids of one landblock. */
export function triangleMesh(solids: readonly Solid[]): TriangleMesh {
  const surfaces = meshSurfaces(solids);
  const terrain = new Map(solids.filter(({ kind }) => kind === "terrain").map((solid) => [solid.id, solid]));
  const triangles = surfaces.reduce((sum, { vertices }) => sum + vertices.length - 2, 0);
  const mesh = {
    positions: new Float32Array(9 * triangles),
    normals: new Float32Array(9 * triangles),
    classes: new Uint8Array(3 * triangles),
    wet: new Uint8Array(3 * triangles),
    cells: new Uint32Array(3 * triangles),
    polygons: new Uint32Array(triangles),
  };
  let at = 0;
  surfaces.forEach(({ vertices, plane: { normal }, owner, class: kind }, polygon) => {
    const ground = owner.kind === "terrain" ? terrain.get(owner.id) : undefined;
    for (let corner = 2; corner < vertices.length; corner++) {
      mesh.polygons[at / 3] = polygon;
      for (const vertex of [vertices[0], vertices[corner - 1], vertices[corner]]) {
        if (!vertex) continue;
        mesh.positions.set([vertex.x, vertex.y, vertex.z], 3 * at);
        mesh.normals.set([normal.x, normal.y, normal.z], 3 * at);
        mesh.classes[at] = POLYGON_CLASSES.indexOf(kind);
        mesh.wet[at] = ground && isNearestCornerWet(ground, vertex) ? 1 : 0;
        mesh.cells[at++] = owner.cell;
      }
    }
  });
  return mesh;
}
