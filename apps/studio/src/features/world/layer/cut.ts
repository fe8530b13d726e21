import { isIndoors } from "@dreamscope/core";
import type { Bounds } from "@dreamscope/geometry";
import type { LayerContext } from "../../../scene/layers/layer";
import type { Building } from "../worker/buildings";

/** The key in `view.layers` that switches the cut at the body off. */
export const CUT_AT_BODY = "world-cut";

/** The heights above which each kind of mesh is left out. */
export interface Cut {
  readonly rooms: number;
  readonly shells: number;
  readonly ground: number;
  /** Only this part of the subject's landblock is cut, whatever its heights. Without it, everything is. */
  readonly within?: Bounds;
}

/** Far above any mountain, and still exact enough for the GPU. */
export const FAR = 1e6;
/** Over the head of a player, and under the floor above. */
const HEAD_ROOM = 2.2;
/** What is left of an outer wall shows where it stands, and hides nothing. */
const WALL_STUB = 0.45;
/** A floor this far under its building's base is a cellar's. */
const CELLAR_DEPTH = 0.8;
/** The ground is opened this many times as far out as it is deep, so that a slanting view gets in. */
const PIT_SLOPE = 1.5;
const MARGIN = 0.1;

const everything = (height: number): Cut => ({ rooms: height, shells: height, ground: height });

/** The user's own height or, for a subject that is indoors, all that could cover it. */
export function cutFor(
  { view, subject }: Pick<LayerContext, "view" | "subject">,
  buildings: readonly Building[],
): Cut {
  if (view.cutaway !== undefined) return everything(view.cutaway + 0.001);
  if (!subject || !isIndoors(subject.place.cell) || view.layers[CUT_AT_BODY] === false)
    return everything(FAR);
  const { cell, z } = subject.place;
  const building = buildings.find(({ cells }) => cells.includes(cell));
  if (!building) return everything(z + HEAD_ROOM);
  const { min, max } = building.bounds;
  const depth = (building.base ?? max.z) - z;
  const isCellar = depth > CELLAR_DEPTH;
  const margin = isCellar ? depth * PIT_SLOPE : MARGIN;
  return {
    rooms: z + HEAD_ROOM,
    shells: z + WALL_STUB,
    ground: z + (isCellar ? WALL_STUB : HEAD_ROOM),
    within: {
      min: { ...min, x: min.x - margin, y: min.y - margin },
      max: { ...max, x: max.x + margin, y: max.y + margin },
    },
  };
}
