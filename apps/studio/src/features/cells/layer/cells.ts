import { distanceToBounds, POLYGON_CLASSES, type Surface, solidsOf } from "@dreamscope/geometry";
import { lazy } from "react";
import type { Layer, LayerContext } from "../../../scene/layers/layer";
import type { Pen } from "../../../scene/paint/pen";
import { classToken } from "../ClassTag";
import { cornersOf, extentOf } from "../framing";
import { dumpsOf, findSurface } from "../geometry";
import { paintIdsAndNormals, paintName, paintSelected } from "./annotations";
import { CellControls, IDS, NORMALS } from "./CellControls";
import { drawnIn } from "./drawn";

const SIGHT_METRES = 20;
/** From closer than this, the rooms' names would cover what is being looked at. */
const NAMES_FROM_METRES = 10;
const MOST_NAMES = 24;

const selectedIn = ({ recording, view }: LayerContext): Surface | undefined =>
  findSurface(dumpsOf(recording), view.polygon);

function paint(pen: Pen, context: LayerContext): void {
  const { recording, view } = context;
  const scene = drawnIn(recording);
  const inSight = solidsOf(scene).filter(
    (solid) => distanceToBounds(solid, pen.focus) <= SIGHT_METRES + 2 * pen.distance,
  );
  for (const solid of inSight) {
    if (view.layers[NORMALS] || view.layers[IDS]) paintIdsAndNormals(pen, solid, context);
    if (scene !== dumpsOf(recording)) paintName(pen, solid, view.cutaway, ", not placed: its own frame");
    else if (pen.distance > NAMES_FROM_METRES && inSight.length <= MOST_NAMES)
      paintName(pen, solid, view.cutaway);
  }
  const selected = selectedIn(context);
  if (selected) paintSelected(pen, selected);
}

export const cells: Layer = {
  id: "cells",
  label: "Cells",
  applies: (recording) => solidsOf(drawnIn(recording)).length > 0,
  Meshes: lazy(() => import("./CellMeshes")),
  paint,
  selection(context) {
    const selected = selectedIn(context);
    return selected ? cornersOf(selected) : [];
  },
  extent({ recording }) {
    const scene = drawnIn(recording);
    return extentOf(scene.cells.length > 0 ? scene.cells : scene.objects);
  },
  legend: POLYGON_CLASSES.map((name) => ({
    label: name.replace(/^./, (first) => first.toUpperCase()),
    colour: classToken(name),
    shape: "fill",
  })),
  Controls: CellControls,
};
