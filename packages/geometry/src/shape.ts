// What an object collides as, from its model or setup and its scale. Everything is in the object's own frame.
import { type Polygon, scale, vec, vec32 } from "@dreamscope/core";
import {
  type Cylinder,
  isSetupId,
  type MeshPolygon,
  type ObjectRecords,
  type Setup,
} from "@dreamscope/game-data";
import { planeThrough } from "./polygon";
import type { Sphere } from "./sphere";
import { IDENTITY, type Matrix, matrixOf } from "./transform";

export interface ShapePart {
  readonly model: number;
  /** From the part's frame to the object's. It only turns and moves, as the polygons are already scaled. */
  readonly transform: Matrix;
  readonly polygons: readonly Polygon[];
}

/** At most one of the lists has members. With none, nothing collides with the object. */
export interface ObstacleShape {
  readonly parts: readonly ShapePart[];
  readonly cylinders: readonly Cylinder[];
  readonly spheres: readonly Sphere[];
}

export interface EntityShape {
  /** What others run into. A stored pose is only a guess for something animated, such as a door. */
  readonly obstacle: ObstacleShape;
  /** What it sweeps through the world when it moves: one or two spheres. */
  readonly moverSpheres: readonly Sphere[];
  readonly height: number;
  readonly stepUp: number;
  readonly stepDown: number;
}

/** A cylinder's centre is that of its bottom, and a sphere has no height. */
export const roundsOf = ({
  cylinders,
  spheres,
}: ObstacleShape): (Sphere & { readonly height?: number })[] => [
  ...cylinders.map(({ bottom, ...size }) => ({ centre: bottom, ...size })),
  ...spheres,
];

type Records = Pick<ObjectRecords, "models" | "setups">;

const RESTING_PLACEMENT = 101;
const DEFAULT_PLACEMENT = 0;
const SMALLEST_MOVER: Sphere = { centre: vec(0, 0, 0.1), radius: 0.1 };

const withPlanesCache = new WeakMap<readonly MeshPolygon[], Polygon[]>();

/** Many cells share a structure, and many objects a model, so their planes are worked out once. */
export function withPlanes(polygons: readonly MeshPolygon[]): Polygon[] {
  const known =
    withPlanesCache.get(polygons) ??
    polygons.map(({ id, sides, vertices }) => {
      const { normal, d } = planeThrough(vertices);
      return { id, sides, vertices: [...vertices], plane: { normal: vec32(normal), d: Math.fround(d) } };
    });
  withPlanesCache.set(polygons, known);
  return known;
}

const scalePolygons = (polygons: readonly MeshPolygon[], by: number): readonly MeshPolygon[] =>
  by === 1
    ? polygons
    : polygons.map((each) => ({
        ...each,
        vertices: each.vertices.map((vertex) => vec32(scale(vertex, by))),
      }));

const scaleSphere = ({ centre, radius }: Sphere, by: number): Sphere => ({
  centre: scale(centre, by),
  radius: radius * by,
});

function setupShape(setup: Setup, { models }: Records, size: number): ObstacleShape | undefined {
  const poses = setup.placements.get(RESTING_PLACEMENT) ?? setup.placements.get(DEFAULT_PLACEMENT);
  const parts = setup.parts.flatMap(({ model, scale: partScale }, index): ShapePart[] => {
    const polygons = models.get(model)?.physicsPolygons ?? [];
    const pose = poses?.[index];
    const transform = pose ? matrixOf({ ...pose, origin: scale(pose.origin, size) }) : IDENTITY;
    return polygons.length > 0
      ? [{ model, transform, polygons: withPlanes(scalePolygons(polygons, size * partScale.z)) }]
      : [];
  });
  if (parts.length > 0) return { parts, cylinders: [], spheres: [] };
  // The part that could not be read may be the one with the polygons.
  if (setup.parts.some(({ model }) => !models.has(model))) return undefined;
  const cylinders = setup.cylinders.map(({ bottom, radius, height }) => ({
    bottom: scale(bottom, size),
    radius: radius * size,
    height: height * size,
  }));
  const spheres = cylinders.length > 0 ? [] : setup.spheres.map((sphere) => scaleSphere(sphere, size));
  return { parts, cylinders, spheres };
}

/** Undefined where a record that it needs is not at hand. */
export function obstacleShape(records: Records, id: number, size = 1): ObstacleShape | undefined {
  if (isSetupId(id)) {
    const setup = records.setups.get(id);
    return setup && setupShape(setup, records, size);
  }
  const model = records.models.get(id);
  if (!model) return undefined;
  const polygons = withPlanes(scalePolygons(model.physicsPolygons, size));
  const parts = polygons.length > 0 ? [{ model: id, transform: IDENTITY, polygons }] : [];
  return { parts, cylinders: [], spheres: [] };
}

export function entityShape(records: Records, id: number, size = 1): EntityShape | undefined {
  const setup = records.setups.get(id);
  const obstacle = obstacleShape(records, id, size);
  if (!setup || !obstacle) return undefined;
  const spheres = setup.spheres.slice(0, 2).map((sphere) => scaleSphere(sphere, size));
  return {
    obstacle,
    moverSpheres: spheres.length > 0 ? spheres : [SMALLEST_MOVER],
    height: setup.height * size,
    stepUp: setup.stepUp * size,
    stepDown: setup.stepDown * size,
  };
}
