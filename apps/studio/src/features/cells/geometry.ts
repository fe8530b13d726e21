import type { View } from "@dreamscope/evidence";
import { buildScene, type Scene, type Solid, type Surface, solidsOf } from "@dreamscope/geometry";
import { useRecording, useView } from "../../bindings/use-studio";
import type { OpenRecording } from "../../model/recordings";
import type { Studio } from "../../model/studio";

const scenes = new WeakMap<OpenRecording["geometry"], Scene>();

export function geometryOf({ geometry }: OpenRecording): Scene {
  const scene = scenes.get(geometry) ?? buildScene(geometry);
  scenes.set(geometry, scene);
  return scene;
}

export const useGeometry = (): Scene => geometryOf(useRecording());

/** Collision polygons, then the portals' openings. */
export const surfacesOf = ({ surfaces, portals }: Solid): Surface[] => [
  ...surfaces,
  ...portals.flatMap(({ opening }) => opening ?? []),
];

export const polygonRef = (surface: Surface): View["polygon"] => ({
  owner: surface.owner.id,
  id: surface.id,
  ...(surface.class === "portal" && { portal: true }),
});

export const selectSurface = (studio: Studio, surface: Surface | undefined): void =>
  studio.view.change({ polygon: surface && polygonRef(surface) });

export function showSurface(studio: Studio, surface: Surface): void {
  selectSurface(studio, surface);
  studio.view.showPanel("left", "cells");
}

export function findSurface(scene: Scene, polygon: View["polygon"]): Surface | undefined {
  const solid = polygon && solidsOf(scene).find(({ id }) => id === polygon.owner);
  const isIt = (surface: Surface): boolean =>
    surface.id === polygon?.id && (surface.class === "portal") === (polygon.portal ?? false);
  return solid && surfacesOf(solid).find(isIt);
}

export const useSelectedSurface = (): Surface | undefined =>
  findSurface(
    useGeometry(),
    useView((view) => view.polygon),
  );
