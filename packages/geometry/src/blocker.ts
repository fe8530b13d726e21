// A resolve records the normal that stopped it, but not the polygon. The likely one faces as that normal
// does and lies in the way of the rest of the move, taken straight or bent along the contact plane.
import {
  add,
  type Draft,
  distanceBetween,
  dot,
  length,
  offsetBetween,
  scale,
  subtract,
  type Vec3,
} from "@dreamscope/core";
import { alongPlane, type MoverSphere, moverSpheres } from "./mover";
import { closestOnFace, distanceToPlane } from "./polygon";
import {
  describeOwner,
  describeSurface,
  distanceToBounds,
  isNear,
  pointInLandblock,
  type RoundObstacle,
  type Scene,
  type Surface,
  solidsOf,
} from "./scene";
import { fixed, formatVector, metres } from "./wording";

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
  /** Set when the source gives no height: the least at which the head meets it. `sphere` is then that head. */
  readonly leastHeight?: number;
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

/** Taller than any player. */
const TALLEST = 2.5;
const HEIGHT_STEP = 0.01;

function heightsToTry(radius: number): number[] {
  const count = Math.floor((TALLEST - 2 * radius) / HEIGHT_STEP);
  return Array.from(
    { length: Math.min(count, TALLEST / HEIGHT_STEP) },
    (_, i) => 2 * radius + (i + 1) * HEIGHT_STEP,
  );
}

/** How far from its feet a resolve's blocker can be: the reach to ask `WorldGeometry.near` for. */
export const blockerReach = ({ radius = 0, height = TALLEST, to, wanted }: Draft<"resolve">): number =>
  radius + Math.max(height, 2 * radius) + distanceBetween(to, wanted) + REACH;

/** Undefined when the resolve met nothing, gives no sphere, or no loaded polygon fits. */
export function likelyBlocker(scene: Scene, resolve: Draft<"resolve">): Blocker | undefined {
  const { collisionNormal, contactPlane, radius, height, to, wanted } = resolve;
  if (!collisionNormal || radius === undefined || !(length(collisionNormal) > 0)) return undefined;
  const rest = offsetBetween(to, wanted);
  const moves = contactPlane ? [rest, alongPlane(contactPlane, rest)] : [rest];
  const solids = solidsOf(scene).filter((solid) => distanceToBounds(solid, to) <= blockerReach(resolve));
  const blockerFor = (tall: number | undefined): Blocker | undefined =>
    solids
      .flatMap((solid) =>
        moverSpheres(pointInLandblock(solid.cell, to), radius, tall)
          .filter(({ centre }) => isNear(solid, centre, centre, radius + length(rest) + REACH))
          .flatMap((sphere) =>
            solid.surfaces.flatMap((surface) => meet(surface, sphere, moves, collisionNormal) ?? []),
          ),
      )
      .sort((a, b) => a.clearance - b.clearance)[0];
  const known = blockerFor(height);
  if (known || height !== undefined) return known;
  // The foot sphere met nothing, so the head did: it is taken to be as low as it can be.
  for (const leastHeight of heightsToTry(radius)) {
    const blocker = blockerFor(leastHeight);
    if (blocker) return { ...blocker, leastHeight };
  }
  return undefined;
}

/** A cylinder or sphere that the body stands against, on the side that the normal says. */
function roundBlocker(scene: Scene, resolve: Draft<"resolve">, normal: Vec3): RoundObstacle | undefined {
  const { radius, height, to, wanted } = resolve;
  if (radius === undefined) return undefined;
  return scene.roundObstacles.find(({ owner, centre, radius: ownRadius, height: ownHeight }) =>
    moverSpheres(pointInLandblock(owner.cell, to), radius, height).some((sphere) => {
      const level = Math.max(centre.z, Math.min(centre.z + (ownHeight ?? 0), sphere.centre.z));
      const away = subtract(sphere.centre, { ...centre, z: level });
      return (
        length(away) <= radius + ownRadius + distanceBetween(to, wanted) + REACH &&
        dot(away, normal) >= LEAST_AGREEMENT * length(away) * length(normal)
      );
    }),
  );
}

function withoutPolygon(scene: Scene, resolve: Draft<"resolve">, normal: Vec3): string {
  if (resolve.radius === undefined) return "The source gives no sphere, so no polygon can be named.";
  const round = roundBlocker(scene, resolve, normal);
  if (round)
    return `The likely blocker is the ${round.height === undefined ? "sphere" : "cylinder"} of ${describeOwner(round.owner)}.`;
  const count = scene.unplaced.length;
  const hint = count === 1 ? "; one object is not placed yet" : `; ${count} objects are not placed yet`;
  return `No loaded polygon fits${count > 0 ? hint : ""}.`;
}

function describeMeeting({ sphere, clearance, overshoot, leastHeight }: Blocker): string {
  if (leastHeight !== undefined)
    return `the source gives no height, and a body of ${fixed(leastHeight, 2)} m or more would strike it with its head`;
  const stands =
    clearance < 0 ? `is ${metres(-clearance)} into it` : `stops ${metres(clearance)} short of it`;
  const further = overshoot > 0 ? `, and the rest of the move would take it ${metres(overshoot)} in` : "";
  return `the ${sphere.part} sphere ${stands}${further}`;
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
  if (!blocker) return { summary: `${stopped} ${withoutPolygon(scene, resolve, normal)}` };
  const pose = blocker.surface.owner.kind === "entity" ? ", in its resting pose" : "";
  return {
    blocker,
    summary: `${stopped} The likely blocker is ${describeSurface(blocker.surface)}${pose}: ${describeMeeting(blocker)}.`,
  };
}
