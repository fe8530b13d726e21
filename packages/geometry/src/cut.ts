import {
  add,
  type Draft,
  length,
  offsetBetween,
  type Plane,
  scale,
  subtract,
  type Vec3,
  vec,
  ZERO,
} from "@dreamscope/core";
import { distanceToPlane, type Edge, edgesOf, type Face, isInside } from "./polygon";
import { fixed, formatVector } from "./wording";

/** The part of a convex outline at or below a height; empty when none of its area is. */
export function cutAbove(vertices: readonly Vec3[], height: number): readonly Vec3[] {
  if (vertices.every(({ z }) => z <= height)) return vertices;
  const kept = vertices.flatMap((to, index) => {
    const from = vertices.at(index - 1) ?? to;
    const crosses = (from.z - height) * (to.z - height) < 0;
    const crossing = crosses
      ? [add(from, scale(subtract(to, from), (height - from.z) / (to.z - from.z)))]
      : [];
    return to.z <= height ? [...crossing, to] : crossing;
  });
  return kept.length < 3 ? [] : kept;
}

/** Where a plane cuts a convex outline; undefined when it passes by. */
export function sectionOf(vertices: readonly Vec3[], plane: Plane): [Vec3, Vec3] | undefined {
  const [first, second] = vertices.flatMap((to, index) => {
    const from = vertices.at(index - 1) ?? to;
    const [a, b] = [distanceToPlane(plane, from), distanceToPlane(plane, to)];
    return a < 0 === b < 0 ? [] : [add(from, scale(subtract(to, from), a / (a - b)))];
  });
  return first && second && [first, second];
}

/** The level direction in which an upright section shows most of a resolve: into the wall, uphill, or with the move. */
export function sectionDirection({
  collisionNormal = ZERO,
  contactPlane,
  from,
  wanted,
}: Draft<"resolve">): Vec3 {
  const candidates = [
    scale(collisionNormal, -1),
    scale(contactPlane?.normal ?? ZERO, -1),
    offsetBetween(from, wanted),
  ];
  const level =
    candidates.map(({ x, y }) => vec(x, y, 0)).find((each) => length(each) > 0.01) ?? vec(1, 0, 0);
  return scale(level, 1 / length(level));
}

const SEAM_STEP = 0.005;

/** For each edge of a face, whether another of the faces carries its plane on beyond the edge. */
export function seamFinder(faces: readonly Face[]): (face: Face) => boolean[] {
  const keyOf = ({ plane }: Face): string => `${formatVector(plane.normal, 2)} ${fixed(plane.d, 1)}`;
  const byPlane = new Map<string, Edge[][]>();
  for (const face of faces) {
    const siblings = byPlane.get(keyOf(face)) ?? [];
    siblings.push(edgesOf(face));
    byPlane.set(keyOf(face), siblings);
  }
  return (face) => {
    const siblings = byPlane.get(keyOf(face)) ?? [];
    return edgesOf(face).map(({ from, along, inward }) => {
      const beyond = add(add(from, scale(along, 0.5)), scale(inward, -SEAM_STEP / length(inward)));
      return siblings.some((edges) => edges.every((edge) => isInside(edge, beyond)));
    });
  };
}
