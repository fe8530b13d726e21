// Which indoor cell holds a point. A cell is convex. The game's data gives its planes; for a dump, which has no
// tree, they are those of its polygons and openings that have the whole cell on one side.
import { type Plane, scale, type Vec3 } from "@dreamscope/core";
import { distanceToPlane } from "./polygon";
import { boundsOf, type Scene, type Solid } from "./scene";
import { EPSILON } from "./sphere";

/** A dump's vertices are this true to their planes. */
const FLATNESS = 0.01;

interface Volume {
  readonly planes: readonly Plane[];
  /** Closes a dump that is open on some side. */
  readonly box: readonly Plane[];
}

const volumes = new WeakMap<Solid, Volume>();

const flipped = ({ normal, d }: Plane): Plane => ({ normal: scale(normal, -1), d: -d });

function volumeOfDump({ surfaces, portals }: Solid): Volume {
  const openings = portals.flatMap(({ opening }) => opening ?? []);
  const corners = [...surfaces, ...openings].flatMap(({ vertices }) => vertices);
  const planes = [
    ...surfaces.map(({ plane }) => plane),
    ...openings.flatMap(({ plane }) => [plane, flipped(plane)]),
  ];
  const bounds = boundsOf(corners);
  const box = (["x", "y", "z"] as const).flatMap((axis): Plane[] => {
    const normal = { x: 0, y: 0, z: 0, [axis]: 1 };
    return [
      { normal, d: -(bounds?.min[axis] ?? Number.POSITIVE_INFINITY) },
      flipped({ normal, d: -(bounds?.max[axis] ?? Number.NEGATIVE_INFINITY) }),
    ];
  });
  return {
    box,
    planes: planes.filter((plane) => corners.every((each) => distanceToPlane(plane, each) >= -FLATNESS)),
  };
}

function volumeOf(cell: Solid): Volume {
  const volume =
    volumes.get(cell) ?? (cell.volume?.length ? { planes: cell.volume, box: [] } : volumeOfDump(cell));
  volumes.set(cell, volume);
  return volume;
}

/** How far the landblock-local point is behind the cell's farthest side; 0 within it. */
export const distanceOutside = (cell: Solid, point: Vec3): number =>
  volumeOf(cell).planes.reduce((most, plane) => Math.max(most, -distanceToPlane(plane, point)), 0);

export function cellHolds(cell: Solid, point: Vec3, tolerance = EPSILON): boolean {
  const { planes, box } = volumeOf(cell);
  const isInFront = (plane: Plane): boolean => distanceToPlane(plane, point) >= -tolerance;
  return box.every(isInFront) && planes.every(isInFront);
}

/** For a landblock and a point local to it. A point in an opening is in the cells on both sides. */
export const cellsHolding = ({ cells }: Pick<Scene, "cells">, point: Vec3): Solid[] =>
  cells.filter((cell) => cellHolds(cell, point));
