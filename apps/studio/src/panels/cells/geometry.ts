import type { View } from "@dreamscope/evidence";
import { buildScene, type Scene, type Solid, type Surface, solidsOf } from "@dreamscope/geometry";
import { type Session, useSession } from "../../engine/session";
import { changeView, showPanel, useView } from "../../engine/view";

const scenes = new WeakMap<Session["geometry"], Scene>();

export function geometryOf({ geometry }: Session): Scene {
  const scene = scenes.get(geometry) ?? buildScene(geometry);
  scenes.set(geometry, scene);
  return scene;
}

export const useGeometry = (): Scene => geometryOf(useSession());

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

export const selectSurface = (surface: Surface | undefined): void =>
  changeView({ polygon: surface && polygonRef(surface) });

export function showSurface(surface: Surface): void {
  selectSurface(surface);
  showPanel("left", "cells");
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
