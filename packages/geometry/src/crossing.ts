import { add, scale, subtract, type Vec3 } from "@dreamscope/core";
import { distanceToPlane, edgesOf, type Face, isInside } from "./polygon";

/** The share of the way at which a straight line goes through the polygon, from either side. */
function shareAtCrossing(face: Face, from: Vec3, to: Vec3): number | undefined {
  const [before, after] = [distanceToPlane(face.plane, from), distanceToPlane(face.plane, to)];
  if (before < 0 === after < 0) return undefined;
  const share = before / (before - after);
  const point = add(from, scale(subtract(to, from), share));
  return edgesOf(face).every((edge) => isInside(edge, point)) ? share : undefined;
}

/** The polygons that a straight line goes through, in the order in which it meets them. */
export const facesCrossed = <Each extends Face>(faces: readonly Each[], from: Vec3, to: Vec3): Each[] =>
  faces
    .flatMap((face) => {
      const share = shareAtCrossing(face, from, to);
      return share === undefined ? [] : [{ face, share }];
    })
    .sort((a, b) => a.share - b.share)
    .map(({ face }) => face);
