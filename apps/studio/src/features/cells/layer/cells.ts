import { distanceToBounds, POLYGON_CLASSES, type Surface, solidsOf } from "@dreamscope/geometry";
import { lazy } from "react";
import type { Studio } from "../../../model/studio";
import type { Layer, LayerContext } from "../../../scene/layers/layer";
import type { Pen } from "../../../scene/paint/pen";
import { worldOf } from "../../world";
import { classToken } from "../ClassTag";
import { cornersOf, extentOf } from "../framing";
import { dumpsOf, findSurface, geometryOf } from "../geometry";
import { paintIdsAndNormals, paintName, paintSelected } from "./annotations";
import { CellControls, IDS, NORMALS } from "./CellControls";
import { drawnIn } from "./drawn";

const SIGHT_METRES = 20;
/** From closer than this, the rooms' names would cover what is being looked at. */
const NAMES_FROM_METRES = 10;
const MOST_NAMES = 24;

const selectedIn = ({ studio, recording, view }: LayerContext): Surface | undefined =>
  findSurface(geometryOf(studio, recording), view.polygon);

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
  for (const solid of solidsOf(geometryOf(context.studio, recording))) {
    if (solid.source === "dump" && solid.instance === undefined) continue;
    if (view.layers[NORMALS] || view.layers[IDS]) paintIdsAndNormals(pen, solid, context);
    const isOwn = solid.kind === "cell" && solid.cell === context.subject?.place.cell;
    if (isOwn && pen.distance > NAMES_FROM_METRES) paintName(pen, solid, view.cutaway);
  }
  const selected = selectedIn(context);
  if (selected) paintSelected(pen, selected);
}

export const cellsLayer = (studio: Studio): Layer => ({
  id: "cells",
  label: "Cells",
  applies: (recording) => solidsOf(drawnIn(recording)).length > 0 || worldOf(studio) !== null,
  Meshes: lazy(() => import("./CellMeshes")),
  antialias: true,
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
});
