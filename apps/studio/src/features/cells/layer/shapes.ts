import { formatPolygonId, length, type Place, scale, subtract, type Vec3, ZERO } from "@dreamscope/core";
import {
  buildScene,
  centroidOf,
  cutAbove,
  describeOwner,
  placeObject,
  type Scene,
  type Solid,
  type Surface,
  seamFinder,
  slopeOf,
  solidsOf,
} from "@dreamscope/geometry";
import type { OpenRecording } from "../../../model/recordings";
import type { Studio } from "../../../model/studio";
import type { Target } from "../../../scene/paint/pen";
import { formatNumber, formatVec } from "../../../ui/format";
import { placesIn } from "../framing";
import { geometryOf, showSurface, surfacesOf } from "../geometry";

/** What is left of a polygon under the cut-away, ready to draw. */
export interface Shape {
  readonly surface: Surface;
  readonly corners: readonly Place[];
  readonly middle: Place;
  /** The side from which it shows. A portal's plane may face either way, and it shows from within its cell. */
  readonly front: Vec3;
  /** From the middle to the furthest corner. */
  readonly reach: number;
  /** For the edge that ends at each corner: whether the same flat face goes on beyond it. */
  readonly seams: readonly boolean[];
  readonly target: Target;
}

export const targetOf = (studio: Studio, surface: Surface): Target => ({
  describe: () => [
    `Polygon ${formatPolygonId(surface.id)} · ${surface.class}`,
    `of ${describeOwner(surface.owner)}`,
    `n ${formatVec(surface.plane.normal, 3)} · ${formatNumber(slopeOf(surface.plane), 1)}°`,
  ],
  select: () => showSurface(studio, surface),
});

/** Float32 leaves a floor a hair above or below its round height, and a cut at that height keeps it. */
const SLACK = 0.001;

const lastCut = new WeakMap<Solid, { height: number; shapes: readonly Shape[] }>();

export function shapesOf(studio: Studio, solid: Solid, height = Infinity): readonly Shape[] {
  const known = lastCut.get(solid);
  if (known?.height === height) return known.shapes;
  const { cell } = solid;
  const seamsOf = seamFinder(solid.surfaces);
  const shapes = surfacesOf(solid).flatMap((surface) => {
    const vertices = cutAbove(surface.vertices, height + SLACK);
    if (vertices.length === 0) return [];
    const middle = { ...centroidOf(vertices), cell };
    return {
      surface,
      corners: placesIn(cell, vertices),
      middle,
      front: scale(
        surface.plane.normal,
        solid.portals.some(({ opening, side }) => opening === surface && side === "negative") ? -1 : 1,
      ),
      reach: vertices.reduce((most, vertex) => Math.max(most, length(subtract(vertex, middle))), 0),
      seams: surface.class === "portal" ? [] : seamsOf({ plane: surface.plane, vertices }),
      target: targetOf(studio, surface),
    };
  });
  lastCut.set(solid, { height, shapes });
  return shapes;
}

const previews = new WeakMap<Scene, Scene>();

/** An object opened by itself is shown in its own frame. Beside anything else that would pass for a place. */
export function drawnIn(recording: OpenRecording): Scene {
  const scene = geometryOf(recording);
  const [only, another] = scene.unplaced;
  if (!only || another || solidsOf(scene).length + recording.directory.entities.length > 0) return scene;
  const preview =
    previews.get(scene) ?? buildScene([only, placeObject({ object: only.object, ...ZERO, yaw: 0 }, [only])]);
  previews.set(scene, preview);
  return preview;
}
