import { add, scale, subtract, type Vec3 } from "@dreamscope/core";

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
