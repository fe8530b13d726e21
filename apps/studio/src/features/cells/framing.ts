import type { CellId, Place, Vec3 } from "@dreamscope/core";
import type { Solid, Surface } from "@dreamscope/geometry";
import type { Studio } from "../../model/studio";
import { SceneState } from "../../scene/scene-state";

export const placesIn = (cell: CellId, points: readonly Vec3[]): Place[] =>
  points.map((point) => ({ ...point, cell }));

export const cornersOf = ({ owner, vertices }: Surface): Place[] => placesIn(owner.cell, vertices);

export const extentOf = (solids: readonly Solid[]): Place[] =>
  solids.flatMap(({ cell, bounds }) => (bounds ? placesIn(cell, [bounds.min, bounds.max]) : []));

export const lookAtSurface = (studio: Studio, surface: Surface): void =>
  studio.state(SceneState).framePlaces(cornersOf(surface));

export const lookAtSolid = (studio: Studio, solid: Solid): void =>
  studio.state(SceneState).framePlaces(extentOf([solid]));
