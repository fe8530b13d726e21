import { formatId, length, subtract } from "@dreamscope/core";
import {
  type Bounds,
  centroidOf,
  distanceToBounds,
  POLYGON_CLASSES,
  type Solid,
  type Surface,
  solidsOf,
} from "@dreamscope/geometry";
import type { Layer, LayerContext } from "../../../scene/layers/layer";
import type { Pen } from "../../../scene/paint/pen";
import { classToken } from "../ClassTag";
import { cornersOf, extentOf } from "../framing";
import { findSurface, geometryOf } from "../geometry";
import { CellControls } from "./CellControls";
import { paintFloors, paintSelected, paintShape } from "./polygons";
import { drawnIn, shapesOf } from "./shapes";

const SIGHT_METRES = 20;
/** From closer than this, the rooms' names would cover what is being looked at. */
const NAMES_FROM_METRES = 10;

/** Whether the object is a building's shell: the middle of the cell is within its box, and it is much the wider. */
function wraps(object: Solid, { cell, bounds }: Solid): boolean {
  if (!bounds || !object.bounds) return false;
  const widthOf = ({ min, max }: Bounds): number => Math.hypot(max.x - min.x, max.y - min.y);
  const middle = { ...centroidOf([bounds.min, bounds.max]), cell };
  return distanceToBounds(object, middle) === 0 && widthOf(object.bounds) > 1.5 * widthOf(bounds);
}

const FEW_CELLS = 24;
const LEAST_DETAILED_PIXELS = 90;

function pixelsAcross(pen: Pen, { kind, bounds }: Solid): number {
  // An object may have no floor to stand for it.
  if (!bounds || kind === "object") return Infinity;
  return length(subtract(bounds.max, bounds.min)) / pen.metresPerPixel(pen.focus);
}

function nameSolid(pen: Pen, { kind, id, cell, bounds }: Solid, cutaway = Infinity, note = ""): void {
  if (!bounds || bounds.min.z > cutaway) return;
  const middle = centroidOf([bounds.min, bounds.max]);
  const z = kind === "cell" ? bounds.min.z : Math.min(bounds.max.z, cutaway);
  pen.label({ ...middle, z, cell }, `${kind} ${formatId(id)}${note}`, {
    colour: "muted",
    priority: 5,
    gap: 8,
    below: kind === "cell",
  });
}

const selectedIn = ({ recording, view }: LayerContext): Surface | undefined =>
  findSurface(geometryOf(recording), view.polygon);

export const cells: Layer = {
  id: "cells",
  label: "Cells",
  applies: (recording) => solidsOf(drawnIn(recording)).length > 0,
  paint(pen, context) {
    const { cutaway } = context.view;
    const scene = drawnIn(context.recording);
    for (const solid of solidsOf(scene)) {
      if (distanceToBounds(solid, pen.focus) > SIGHT_METRES + 2 * pen.distance) continue;
      if (scene.cells.length > FEW_CELLS && pixelsAcross(pen, solid) < LEAST_DETAILED_PIXELS) {
        paintFloors(pen, shapesOf(context.studio, solid, cutaway));
        continue;
      }
      const isShell = solid.kind === "object" && scene.cells.some((cell) => wraps(solid, cell));
      for (const shape of shapesOf(context.studio, solid, cutaway)) paintShape(pen, shape, isShell, context);
      if (scene !== geometryOf(context.recording))
        nameSolid(pen, solid, cutaway, ", not placed: its own frame");
      else if (pen.distance > NAMES_FROM_METRES) nameSolid(pen, solid, cutaway);
    }
    const selected = selectedIn(context);
    if (selected) paintSelected(pen, selected);
  },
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
    shape: name === "portal" ? "dashed" : "fill",
  })),
  Controls: CellControls,
};
