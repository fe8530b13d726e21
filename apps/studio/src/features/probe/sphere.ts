import {
  type Entity,
  NO_CELL,
  type Place,
  shortestFloat32,
  shownPlaceOf,
  type Vec3,
  vec,
  type World,
} from "@dreamscope/core";
import type { ProbeSphere, View } from "@dreamscope/evidence";
import {
  distanceToBounds,
  type MoverSphere,
  moverSpheres,
  type Probe,
  probeSphere,
  type Scene,
  solidsOf,
} from "@dreamscope/geometry";
import { moverOf } from "../cells";

/** A player's sphere, for a body whose source gives none. */
export const USUAL_RADIUS = 0.48;
/** A dungeon has hundreds of cells, and a sphere is near few of them. */
const MOST_PROBED = 16;

export interface PlacedSphere extends ProbeSphere {
  readonly centre: Place;
}

/** The body's sphere is probed only while the panel is open; the user's own stays until it is given up. */
export const isProbing = ({ probe, panels, layers }: View): boolean =>
  layers.probe !== false && (probe !== undefined || panels.bottom === "probe");

const shortest = (value: number): number => shortestFloat32(Math.fround(value));

/** As a link or a pin holds it: with no cell, and no more digits than the client has. */
export const linkable = ({ centre, radius, airborne }: ProbeSphere): ProbeSphere => ({
  centre: vec(shortest(centre.x), shortest(centre.y), shortest(centre.z)),
  radius: shortest(radius),
  ...(airborne && { airborne }),
});

export function bodySphere(mover: Entity | undefined, part: MoverSphere["part"]): PlacedSphere | undefined {
  const feet = mover && shownPlaceOf(mover);
  if (!feet) return undefined;
  const { radius = USUAL_RADIUS, height, wasOnGround } = mover.resolve ?? {};
  const found = moverSpheres(feet, radius, height).find((sphere) => sphere.part === part);
  if (!found) return undefined;
  const sphere = linkable({ ...found, airborne: wasOnGround === false });
  return { ...sphere, centre: { ...sphere.centre, cell: feet.cell } };
}

/** The user's own sphere or, with none, the foot sphere of the body. */
export function probedSphere(
  { probe, entity }: Pick<View, "probe" | "entity">,
  world: World,
): PlacedSphere | undefined {
  return probe
    ? { ...probe, centre: { ...probe.centre, cell: NO_CELL } }
    : bodySphere(moverOf(world, entity), "foot");
}

/** The solids nearest to the sphere, in the scene's own order. */
export function probesOf(scene: Scene, sphere: PlacedSphere): Probe[] {
  const ranked = solidsOf(scene).map((solid) => ({ solid, away: distanceToBounds(solid, sphere.centre) }));
  const near = new Set(
    ranked
      .sort((a, b) => a.away - b.away)
      .slice(0, MOST_PROBED)
      .map(({ solid }) => solid),
  );
  const [cells, objects] = [scene.cells, scene.objects].map((solids) =>
    solids.filter((solid) => near.has(solid)),
  );
  return probeSphere({ ...scene, cells: cells ?? [], objects: objects ?? [] }, sphere);
}

/** The one whose figures the scene draws: that of the picked polygon's owner, else the closest call. */
export function focusOf(probes: readonly Probe[], polygon: View["polygon"]): Probe | undefined {
  const miss = ({ nearest }: Probe): number =>
    nearest ? Math.hypot(Math.max(nearest.gap, 0), nearest.crossed?.outside ?? 0) : Infinity;
  return (
    probes.find(({ solid }) => solid.id === polygon?.owner) ?? probes.toSorted((a, b) => miss(a) - miss(b))[0]
  );
}

export const sphereAt = (centre: Vec3, like?: ProbeSphere): ProbeSphere =>
  linkable({ radius: USUAL_RADIUS, ...like, centre });
