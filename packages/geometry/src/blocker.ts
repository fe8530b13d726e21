// A resolve records the normal that stopped it, but not the polygon. The likely one faces as that normal
// does and lies in the way of the rest of the move, taken straight or bent along the contact plane.
import { add, type Draft, dot, length, offsetBetween, scale, subtract, type Vec3 } from "@dreamscope/core";
import { alongPlane, type MoverSphere, moverSpheres } from "./mover";
import { closestOnFace, distanceToPlane } from "./polygon";
import { describeSurface, isNear, pointInLandblock, type Scene, type Surface, solidsOf } from "./scene";
import { formatVector, metres } from "./wording";

export interface Blocker {
  readonly surface: Surface;
  /** Where the sphere stopped, in the frame of the surface's landblock. */
  readonly sphere: MoverSphere;
  /** The surface's nearest point to that sphere, and how far off the sphere it is. */
  readonly point: Vec3;
  readonly clearance: number;
  /** How far into the surface the rest of the move would have taken the sphere. */
  readonly overshoot: number;
  /** Where its centre would then have been. */
  readonly deepest: Vec3;
}

/** Within 25° of the recorded normal, which some logs round to two decimals. */
const LEAST_AGREEMENT = 0.9;
/** A path that comes this near counts as meeting: the client's own path is not recorded. */
const REACH = 0.02;
const PATH_SAMPLES = 8;

function meet(
  surface: Surface,
  sphere: MoverSphere,
  moves: readonly Vec3[],
  normal: Vec3,
): Blocker | undefined {
  if (distanceToPlane(surface.plane, sphere.centre) < 0) return undefined;
  const point = closestOnFace(surface, sphere.centre);
  const away = subtract(sphere.centre, point);
  const agreement = Math.max(dot(surface.plane.normal, normal), dot(away, normal) / length(away) || 0);
  if (agreement < LEAST_AGREEMENT * length(normal)) return undefined;
  const clearanceAt = (centre: Vec3) =>
    length(subtract(closestOnFace(surface, centre), centre)) - sphere.radius;
  const path = moves.flatMap((move) =>
    Array.from({ length: PATH_SAMPLES + 1 }, (_, i) => add(sphere.centre, scale(move, i / PATH_SAMPLES))),
  );
  const deepest = path.reduce((a, b) => (clearanceAt(b) < clearanceAt(a) ? b : a));
  const overshoot = -clearanceAt(deepest);
  return overshoot >= -REACH
    ? { surface, sphere, point, clearance: length(away) - sphere.radius, overshoot, deepest }
    : undefined;
}

/** Undefined when the resolve met nothing, gives no sphere, or no loaded polygon fits. */
export function likelyBlocker(scene: Scene, resolve: Draft<"resolve">): Blocker | undefined {
  const { collisionNormal, contactPlane, radius, height, to, wanted } = resolve;
  if (!collisionNormal || radius === undefined || !(length(collisionNormal) > 0)) return undefined;
  const rest = offsetBetween(to, wanted);
  const moves = contactPlane ? [rest, alongPlane(contactPlane, rest)] : [rest];
  const candidates = solidsOf(scene).flatMap((solid) =>
    moverSpheres(pointInLandblock(solid.cell, to), radius, height)
      .filter(({ centre }) => isNear(solid, centre, centre, radius + length(rest) + REACH))
      .flatMap((sphere) =>
        solid.surfaces.flatMap((surface) => meet(surface, sphere, moves, collisionNormal) ?? []),
      ),
  );
  return candidates.sort((a, b) => a.clearance - b.clearance)[0];
}

function whyNoBlocker(scene: Scene, resolve: Draft<"resolve">): string {
  if (resolve.radius === undefined) return "The source gives no sphere, so no polygon can be named.";
  const count = scene.unplaced.length;
  const hint = count === 1 ? "; one object is not placed yet" : `; ${count} objects are not placed yet`;
  return `No loaded polygon fits${count > 0 ? hint : ""}.`;
}

/** What stopped the resolve, in plain words; undefined when it met nothing. */
export function explainBlock(
  scene: Scene,
  resolve: Draft<"resolve">,
): { blocker?: Blocker; summary: string } | undefined {
  const normal = resolve.collisionNormal;
  if (!normal) return undefined;
  const side = normal.z < -LEAST_AGREEMENT ? " from above" : normal.z > LEAST_AGREEMENT ? " from below" : "";
  const stopped = `Blocked${side}, normal ${formatVector(normal, 2)}.`;
  const blocker = likelyBlocker(scene, resolve);
  if (!blocker) return { summary: `${stopped} ${whyNoBlocker(scene, resolve)}` };
  const { surface, sphere, clearance, overshoot } = blocker;
  const stands =
    clearance < 0 ? `is ${metres(-clearance)} into it` : `stops ${metres(clearance)} short of it`;
  const further = overshoot > 0 ? `, and the rest of the move would take it ${metres(overshoot)} in` : "";
  return {
    blocker,
    summary: `${stopped} The likely blocker is ${describeSurface(surface)}: the ${sphere.part} sphere ${stands}${further}.`,
  };
}
