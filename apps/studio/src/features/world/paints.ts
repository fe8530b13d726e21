// The world's colours are read from a small texture: across it runs the paint of a polygon, and up it the wetness of
// the ground. So a shore is a sharp line within a triangle, and a change of theme touches no mesh.
import { type Owner, POLYGON_CLASSES, type PolygonClass } from "@dreamscope/geometry";

const KINDS = ["terrain", "object", "cell"] as const;

/** The tokens of world.css, one for each column of the texture. */
export const PAINTS: readonly string[] = KINDS.flatMap((kind) =>
  POLYGON_CLASSES.map((name) => tokenOf(kind, name)),
);

function tokenOf(kind: Owner["kind"], name: PolygonClass): string {
  if (name === "portal") return "polygon-portal";
  return kind === "terrain" && name !== "walkable" ? "world-terrain-steep" : `world-${kind}-${name}`;
}

/** `classIndex` is an index into `POLYGON_CLASSES`. */
export const paintCoordinate = (kind: Owner["kind"], classIndex: number): number =>
  (KINDS.indexOf(kind === "entity" ? "object" : kind) * POLYGON_CLASSES.length + classIndex + 0.5) /
  PAINTS.length;
