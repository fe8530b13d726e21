// Cylinders and spheres as polygons, for drawing only: the client collides with the round shapes themselves.
import { add, type Polygon, type Vec3, vec } from "@dreamscope/core";
import { IDENTITY, planeThrough, type RoundObstacle, type Solid, solidOf } from "@dreamscope/geometry";

const SIDES = 16;
const SPHERE_RINGS = 8;

/** From bottom to top: the height and radius of each ring. */
function ringsOf({ radius, height }: RoundObstacle): [z: number, radius: number][] {
  if (height !== undefined) return [0, height].map((z) => [z, radius]);
  return Array.from({ length: SPHERE_RINGS }, (_, ring) => {
    const angle = (Math.PI * (ring + 0.5)) / SPHERE_RINGS;
    return [-radius * Math.cos(angle), radius * Math.sin(angle)];
  });
}

export function roundSolid(round: RoundObstacle): Solid {
  const rings = ringsOf(round).map(([z, radius]) =>
    Array.from({ length: SIDES }, (_, side) => {
      const angle = (2 * Math.PI * side) / SIDES;
      return add(round.centre, vec(radius * Math.cos(angle), radius * Math.sin(angle), z));
    }),
  );
  const walls = rings.slice(1).flatMap((upper, ring) => {
    const lower = rings[ring] ?? [];
    return upper.map(
      (_, side) => [lower.at(side - 1), lower[side], upper[side], upper.at(side - 1)] as Vec3[],
    );
  });
  const outlines = [rings[0]?.toReversed() ?? [], ...walls, rings.at(-1) ?? []];
  const polygons = outlines.map((vertices, id): Polygon => ({ id, vertices, plane: planeThrough(vertices) }));
  return solidOf(round.owner, "game-data", polygons, IDENTITY);
}
