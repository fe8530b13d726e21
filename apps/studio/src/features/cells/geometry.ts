import { landblockOf } from "@dreamscope/core";
import type { View } from "@dreamscope/evidence";
import { buildScene, type Scene, type Solid, type Surface, solidsOf } from "@dreamscope/geometry";
import { useRecording, useView } from "../../bindings/use-studio";
import type { OpenRecording } from "../../model/recordings";
import type { Studio } from "../../model/studio";
import { polygonRef } from "../../scene/layers/polygon-target";
import { openingsOf } from "../../scene/meshes/solid-mesh";
import { useWorldValue, withNearbyWorld } from "../world";

const scenes = new WeakMap<OpenRecording["geometry"], Scene>();

export function dumpsOf({ geometry }: OpenRecording): Scene {
  const scene = scenes.get(geometry) ?? buildScene(geometry);
  scenes.set(geometry, scene);
  return scene;
}

/** The dumps, with what the game's data has about the subject and the picked polygon. */
export const geometryOf = (studio: Studio, recording: OpenRecording): Scene =>
  withNearbyWorld(studio, dumpsOf(recording));

export function useGeometry(): Scene {
  const recording = useRecording();
  return useWorldValue((studio) => geometryOf(studio, recording));
}

/** Collision polygons, then the portals' openings. */
export const surfacesOf = (solid: Solid): Surface[] => [...solid.surfaces, ...openingsOf(solid)];

export const selectSurface = (studio: Studio, surface: Surface | undefined): void =>
  studio.view.change({ polygon: surface && polygonRef(surface) });

export function findSurface(scene: Scene, polygon: View["polygon"]): Surface | undefined {
  const solid =
    polygon &&
    solidsOf(scene).find(
      ({ id, instance, cell }) =>
        id === polygon.owner &&
        instance === polygon.instance &&
        (polygon.landblock === undefined || polygon.landblock === landblockOf(cell)),
    );
  const isIt = (surface: Surface): boolean =>
    surface.id === polygon?.id && (surface.class === "portal") === (polygon.portal ?? false);
  return solid && surfacesOf(solid).find(isIt);
}

export const useSelectedSurface = (): Surface | undefined =>
  findSurface(
    useGeometry(),
    useView((view) => view.polygon),
  );
