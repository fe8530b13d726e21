// The client's own tests of a sphere against a polygon, in the polygon's frame. Their strict and
// non-strict comparisons and their order of edges are the client's: a verdict must match its log.
import { dot, length, type Plane, scale, subtract, type Vec3 } from "@dreamscope/core";
import type { Sphere } from "@dreamscope/game-data";
import { distanceToPlane, type Edge, edgesOf, type Face, isInside, projectOnPlane, UP } from "./polygon";

export type { Sphere };

/** The client's tolerance, by which a sphere that rests on a plane does not overlap it. */
export const EPSILON = 0.0002;

export const gapToPlane = (plane: Plane, { centre, radius }: Sphere): number =>
  Math.abs(distanceToPlane(plane, centre)) - radius;

export const overlapsPlane = (plane: Plane, { centre, radius }: Sphere): boolean =>
  Math.abs(distanceToPlane(plane, centre)) <= radius - EPSILON;

/** Where the point meets the plane when it moves along `up`; undefined for a plane that runs along `up`. */
export function dropOnPlane(plane: Plane, point: Vec3, up: Vec3 = UP): Vec3 | undefined {
  const tilt = dot(plane.normal, up);
  return Math.abs(tilt) < EPSILON
    ? undefined
    : subtract(point, scale(up, distanceToPlane(plane, point) / tilt));
}

export interface CrossedEdge {
  readonly index: number;
  readonly edge: Edge;
  /** Of unit length, towards the polygon's inside. */
  readonly normal: Vec3;
  /** Metres from the dropped centre to the edge's line. */
  readonly outside: number;
}

/** The first edge that the centre lies outside, seen along `up`. None means `insideEdges`. */
export function crossedEdge(face: Face, centre: Vec3, up: Vec3 = UP): CrossedEdge | undefined {
  const dropped = dropOnPlane(face.plane, centre, up);
  if (!dropped) return undefined;
  const edges = edgesOf(face);
  const index = edges.findIndex((edge) => !isInside(edge, dropped));
  const edge = edges[index];
  if (!edge) return undefined;
  const normal = scale(edge.inward, 1 / length(edge.inward));
  return { index, edge, normal, outside: -dot(subtract(dropped, edge.from), normal) };
}

export function hitsFace(face: Face, sphere: Sphere): boolean {
  if (!overlapsPlane(face.plane, sphere)) return false;
  const projected = projectOnPlane(face.plane, sphere.centre);
  const edges = edgesOf(face);
  if (edges.every((edge) => isInside(edge, projected))) return true;
  const reachSquared = (sphere.radius - EPSILON) ** 2 - distanceToPlane(face.plane, sphere.centre) ** 2;
  for (const { from, along, inward } of edges) {
    const offset = subtract(projected, from);
    const side = dot(offset, inward);
    if (side < 0) {
      if (side * side > reachSquared * dot(inward, inward)) return false;
      const progress = dot(offset, along);
      if (progress >= 0 && progress <= dot(along, along)) return true;
    }
    if (dot(offset, offset) <= reachSquared) return true;
  }
  return false;
}

const isWalkable = (plane: Plane, allowance: number, up: Vec3): boolean => dot(plane.normal, up) > allowance;

/** The test by which the client picks a floor. */
export const hitsWalkable = (face: Face, sphere: Sphere, allowance: number, up: Vec3 = UP): boolean =>
  isWalkable(face.plane, allowance, up) && hitsFace(face, sphere);

/** By plane alone, at any distance. The first of equals wins, so distances are compared as float32. */
export function nearestWalkable<Candidate extends Face>(
  faces: readonly Candidate[],
  centre: Vec3,
  allowance: number,
  up: Vec3 = UP,
): Candidate | undefined {
  let nearest: Candidate | undefined;
  let least = Number.POSITIVE_INFINITY;
  for (const face of faces) {
    const distance = Math.fround(Math.abs(distanceToPlane(face.plane, centre)));
    if (isWalkable(face.plane, allowance, up) && distance < least) [nearest, least] = [face, distance];
  }
  return nearest;
}

/** The client backs a sphere up by at most half a step more than it has moved. */
const LEAST_WALK_INTERP = -0.5;

/** Backs a sphere that came down on the plane up until it rests there; undefined where the client leaves it. */
export function pushToPlane(
  plane: Plane,
  { centre, radius }: Sphere,
  movement: Vec3,
  walkInterp: number,
): { centre: Vec3; walkInterp: number } | undefined {
  const approach = dot(plane.normal, movement);
  if (Math.abs(approach) <= EPSILON) return undefined;
  const distance = distanceToPlane(plane, centre);
  const share = (approach < 0 ? distance - radius : -radius - distance) / approach;
  const left = (1 - share) * walkInterp;
  if (!(left >= LEAST_WALK_INTERP && left < walkInterp)) return undefined;
  return { centre: subtract(centre, scale(movement, share)), walkInterp: left };
}
