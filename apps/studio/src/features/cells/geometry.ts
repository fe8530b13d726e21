import type { View } from "@dreamscope/evidence";
import { buildScene, type Scene, type Solid, type Surface, solidsOf } from "@dreamscope/geometry";
import { useRecording, useView } from "../../bindings/use-studio";
import type { OpenRecording } from "../../model/recordings";
import type { Studio } from "../../model/studio";
import { polygonRef } from "../../scene/layers/polygon-target";
import { openingsOf } from "../../scene/meshes/solid-mesh";

const scenes = new WeakMap<OpenRecording["geometry"], Scene>();

export function dumpsOf({ geometry }: OpenRecording): Scene {
  const scene = scenes.get(geometry) ?? buildScene(geometry);
  scenes.set(geometry, scene);
  return scene;
}

export const useGeometry = (): Scene => dumpsOf(useRecording());

/** Collision polygons, then the portals' openings. */
export const surfacesOf = (solid: Solid): Surface[] => [...solid.surfaces, ...openingsOf(solid)];

export const selectSurface = (studio: Studio, surface: Surface | undefined): void =>
  studio.view.change({ polygon: surface && polygonRef(surface) });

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
