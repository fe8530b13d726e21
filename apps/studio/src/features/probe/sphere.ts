import {
  add,
  type CellId,
  type Entity,
  FACING_NORTH,
  landblockOf,
  NO_CELL,
  type Place,
  rotate,
  rotationOf,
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
} from "@dreamscope/geometry";
import { probePlace } from "@dreamscope/workbench";
import type { OpenRecording } from "../../model/recordings";
import type { Studio } from "../../model/studio";
import { dumpsOf, moverOf } from "../cells";
import { withProbedWorld, worldOf } from "../world";

/** A player's sphere, for a body whose source gives none. */
export const USUAL_RADIUS = 0.48;
/** A dungeon has hundreds of cells, and a sphere is near few of them. */
const MOST_PROBED = 16;

/** With a `landblock`, the game's data answers for it as well as the dumps. */
export interface PlacedSphere extends ProbeSphere {
  readonly centre: Place;
}

/** The body's sphere is probed only while the panel is open; the user's own stays until it is given up. */
export const isProbing = ({ probe, panels, layers }: View): boolean =>
  layers.probe !== false && (probe !== undefined || panels.bottom === "probe");

const shortest = (value: number): number => shortestFloat32(Math.fround(value));

/** As a link or a pin holds it: with no cell, and no more digits than the client has. */
export const linkable = ({ centre, radius, airborne, landblock }: ProbeSphere): ProbeSphere => ({
  centre: vec(shortest(centre.x), shortest(centre.y), shortest(centre.z)),
  radius: shortest(radius),
  ...(airborne && { airborne }),
  ...(landblock !== undefined && { landblock }),
});

/** Names the cell's landblock where there is a world to ask. A sphere that names none is read against dumps alone. */
export function inLandblock(studio: Studio, sphere: ProbeSphere, cell: CellId): PlacedSphere {
  if (cell === NO_CELL || !worldOf(studio)) return { ...sphere, centre: { ...sphere.centre, cell } };
  const named = { ...sphere, landblock: landblockOf(cell) };
  return { ...named, centre: probePlace(named) };
}

export function bodySphere(
  studio: Studio,
  mover: Entity | undefined,
  part: MoverSphere["part"],
): PlacedSphere | undefined {
  const feet = mover && shownPlaceOf(mover);
  if (!feet) return undefined;
  const { radius, height, wasOnGround } = mover.resolve ?? {};
  const own = radius === undefined && worldOf(studio)?.shapeOf(mover)?.moverSpheres[part === "foot" ? 0 : 1];
  const found = own
    ? { ...own, centre: add(feet, rotate(rotationOf(mover) ?? FACING_NORTH, own.centre)) }
    : moverSpheres(feet, radius ?? USUAL_RADIUS, height).find((sphere) => sphere.part === part);
  if (!found) return undefined;
  const sphere = linkable({ ...found, airborne: wasOnGround === false });
  return inLandblock(studio, sphere, feet.cell);
}

/** The user's own sphere or, with none, the foot sphere of the body. */
export function probedSphere(
  studio: Studio,
  { probe, entity }: Pick<View, "probe" | "entity">,
  world: World,
): PlacedSphere | undefined {
  return probe ? { ...probe, centre: probePlace(probe) } : bodySphere(studio, moverOf(world, entity), "foot");
}

/** What the sphere is probed against. */
export function sceneFor(studio: Studio, recording: OpenRecording, sphere: PlacedSphere | undefined): Scene {
  const dumps = dumpsOf(recording);
  return sphere?.landblock === undefined
    ? dumps
    : withProbedWorld(studio, dumps, sphere.centre, sphere.radius);
}

/** The solids nearest to the sphere, in the scene's own order. */
export function probesOf(scene: Scene, sphere: PlacedSphere): Probe[] {
  const ranked = [...scene.cells, ...scene.objects].map((solid) => ({
    solid,
    away: distanceToBounds(solid, sphere.centre),
  }));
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
    probes.find(({ solid }) => solid.id === polygon?.owner && solid.instance === polygon.instance) ??
    probes.toSorted((a, b) => miss(a) - miss(b))[0]
  );
}

export const sphereAt = (centre: Vec3, like?: ProbeSphere): ProbeSphere =>
  linkable({ radius: USUAL_RADIUS, ...like, centre });
