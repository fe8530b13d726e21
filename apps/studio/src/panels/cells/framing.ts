import type { CellId, Place, Vec3 } from "@dreamscope/core";
import type { Solid, Surface } from "@dreamscope/geometry";
import { framePlaces } from "../../scene/camera/requests";

export const placesIn = (cell: CellId, points: readonly Vec3[]): Place[] =>
  points.map((point) => ({ ...point, cell }));

export const cornersOf = ({ owner, vertices }: Surface): Place[] => placesIn(owner.cell, vertices);

export const extentOf = (solids: readonly Solid[]): Place[] =>
  solids.flatMap(({ cell, bounds }) => (bounds ? placesIn(cell, [bounds.min, bounds.max]) : []));

export const lookAtSurface = (surface: Surface): void => framePlaces(cornersOf(surface));

export const lookAtSolid = (solid: Solid): void => framePlaces(extentOf([solid]));
