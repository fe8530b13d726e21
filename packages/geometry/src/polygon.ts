import {
  add,
  cross,
  dot,
  isFiniteVec,
  length,
  type Plane,
  scale,
  subtract,
  type Vec3,
  vec,
  ZERO,
} from "@dreamscope/core";

/** A convex polygon, anticlockwise seen from the side that its normal points to. */
export interface Face {
  readonly plane: Plane;
  readonly vertices: readonly Vec3[];
}

export interface Edge {
  readonly from: Vec3;
  readonly to: Vec3;
  readonly along: Vec3;
  /** In the polygon's plane, towards its inside; as long as the edge. */
  readonly inward: Vec3;
}

export const UP: Vec3 = vec(0, 0, 1);
/** The least `normal.z` that a body can stand on: a slope of 48.4°. */
export const FLOOR_Z = 0.6642;
/** The least `normal.z` that a falling body lands on: a slope of 85°. */
export const LANDING_Z = 0.0871557;

export const POLYGON_CLASSES = ["walkable", "steep", "wall", "ceiling", "portal"] as const;
export type PolygonClass = (typeof POLYGON_CLASSES)[number];

export const standsOn = (plane: Plane): boolean => plane.normal.z >= FLOOR_Z;

export function classOf(plane: Plane): Exclude<PolygonClass, "portal"> {
  if (standsOn(plane)) return "walkable";
  if (plane.normal.z > LANDING_Z) return "steep";
  return plane.normal.z < -LANDING_Z ? "ceiling" : "wall";
}

/** Degrees from level: 0 for a floor, 90 for a wall. */
export const slopeOf = (plane: Plane): number =>
  (Math.acos(Math.max(-1, Math.min(1, plane.normal.z))) * 180) / Math.PI;

export const distanceToPlane = (plane: Plane, point: Vec3): number => dot(plane.normal, point) + plane.d;

export const projectOnPlane = (plane: Plane, point: Vec3): Vec3 =>
  subtract(point, scale(plane.normal, distanceToPlane(plane, point)));

export const centroidOf = (vertices: readonly Vec3[]): Vec3 =>
  scale(vertices.reduce(add, ZERO), 1 / vertices.length);

/** In the client's order, which starts with the edge from the last vertex to the first. */
export function edgesOf({ plane, vertices }: Face): Edge[] {
  return vertices.map((to, index) => {
    const from = vertices.at(index - 1) ?? to;
    const along = subtract(to, from);
    return { from, to, along, inward: cross(plane.normal, along) };
  });
}

export const isInside = (edge: Edge, point: Vec3): boolean =>
  dot(subtract(point, edge.from), edge.inward) >= 0;

/** Along the normal, and twice as long as the area. */
function fanSum(vertices: readonly Vec3[]): Vec3 {
  const [first = ZERO] = vertices;
  const spokes = vertices.map((vertex) => subtract(vertex, first));
  return spokes.reduce((sum, spoke, index) => add(sum, cross(spokes[index - 1] ?? ZERO, spoke)), ZERO);
}

/** The plane as the client derives it from the vertices. */
export function planeThrough(vertices: readonly Vec3[]): Plane {
  const sum = fanSum(vertices);
  const normal = scale(sum, 1 / length(sum));
  return { normal, d: -dot(normal, centroidOf(vertices)) };
}

/** A square of a tenth of a millimetre: below what float32 holds at a landblock's far corner. */
const LEAST_AREA = 1e-8;
/** Logs print normals to as few as two decimals. */
const NORMAL_TOLERANCE = 0.02;

/** Why no test can be run on the polygon, to finish "The polygon…"; undefined for a sound one. */
export function flawOf({ plane, vertices }: Face): string | undefined {
  if (!vertices.every(isFiniteVec)) return "has a vertex that is not finite";
  if (vertices.length < 3) return "has fewer than three vertices";
  if (length(fanSum(vertices)) / 2 < LEAST_AREA) return "has no area";
  if (!isFiniteVec(plane.normal) || !Number.isFinite(plane.d)) return "has a plane that is not finite";
  if (Math.abs(length(plane.normal) - 1) > NORMAL_TOLERANCE) return "has a normal that is not of unit length";
  return undefined;
}

function closestOnEdge({ from, along }: Edge, point: Vec3): Vec3 {
  const share = dot(subtract(point, from), along) / (dot(along, along) || 1);
  return add(from, scale(along, Math.max(0, Math.min(1, share))));
}

export function closestOnFace(face: Face, point: Vec3): Vec3 {
  const projected = projectOnPlane(face.plane, point);
  const away = (candidate: Vec3) => length(subtract(candidate, point));
  const onRim = edgesOf(face)
    .filter((edge) => !isInside(edge, projected))
    .map((edge) => closestOnEdge(edge, point));
  return onRim.sort((a, b) => away(a) - away(b))[0] ?? projected;
}
