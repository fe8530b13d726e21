// Everything is see-through, and a face is filled only on the side that it faces. A cell's faces look inwards,
// so a room is open towards the camera, and the floor above does not hide the cellar below.
import { add, formatId, formatPolygonId, type Place, scale, type Vec3 } from "@dreamscope/core";
import {
  centroidOf,
  POLYGON_CLASSES,
  type PolygonClass,
  type Solid,
  type Surface,
  solidsOf,
} from "@dreamscope/geometry";
import { classToken } from "../../../panels/cells/ClassTag";
import { cornersOf, extentOf } from "../../../panels/cells/framing";
import { findSurface, geometryOf } from "../../../panels/cells/geometry";
import type { Pen } from "../../paint/pen";
import type { Layer, Stage } from "../layer";
import { CellControls, IDS, NORMALS } from "./CellControls";
import { type Shape, shapesOf } from "./shapes";

const FILL: Record<PolygonClass, number> = {
  walkable: 0.2,
  steep: 0.2,
  wall: 0.11,
  ceiling: 0.14,
  portal: 0.16,
};
/** A shell wraps its cells, and must not veil them. */
const OBJECT_FAINTNESS = 0.45;
const NORMAL_METRES = 0.4;
/** Further off than this, a polygon's id or normal would be a speck among specks. */
const DETAIL_METRES_PER_PIXEL = 0.08;

const tipOf = (from: Place, normal: Vec3): Place => ({
  ...add(from, scale(normal, NORMAL_METRES)),
  cell: from.cell,
});

function paintShape(pen: Pen, { surface, corners, middle, target }: Shape, { view }: Stage): void {
  const colour = classToken(surface.class);
  const { normal } = surface.plane;
  const isPortal = surface.class === "portal";
  const isShell = surface.owner.kind === "object" && surface.class !== "walkable";
  const strength = isShell ? OBJECT_FAINTNESS : 1;
  pen.polygon(corners, { colour, opacity: FILL[surface.class] * strength, facing: normal });
  pen.path(
    corners,
    { colour, opacity: isPortal ? 1 : 0.55 * strength, width: isPortal ? 1.5 : 1, dashed: isPortal },
    true,
  );
  if (!isShell || surface.class === "ceiling") pen.targetPolygon(corners, target, normal);
  if (!(view.layers[NORMALS] || view.layers[IDS]) || pen.metresPerPixel(middle) > DETAIL_METRES_PER_PIXEL)
    return;
  if (view.layers[NORMALS]) pen.arrow(middle, tipOf(middle, normal), { colour });
  if (view.layers[IDS]) pen.label(middle, formatPolygonId(surface.id), { colour, priority: 1, gap: 0 });
}

function nameSolid(pen: Pen, { kind, id, cell, bounds }: Solid, cutaway = Infinity): void {
  if (!bounds || bounds.min.z > cutaway) return;
  const middle = centroidOf([bounds.min, bounds.max]);
  const z = Math.min(kind === "cell" ? middle.z : bounds.max.z, cutaway);
  pen.label({ ...middle, z, cell }, `${kind} ${formatId(id)}`, { colour: "muted", priority: 5, gap: 0 });
}

function paintSelected(pen: Pen, surface: Surface): void {
  const corners = cornersOf(surface);
  const middle = { ...centroidOf(corners), cell: surface.owner.cell };
  pen.polygon(corners, { colour: "accent", opacity: 0.2 });
  pen.path(corners, { colour: "accent", width: 2.5, onTop: true }, true);
  pen.arrow(middle, tipOf(middle, surface.plane.normal), { colour: "accent", width: 2, onTop: true });
  pen.label(middle, `${formatPolygonId(surface.id)} ${surface.class}`, { colour: "accent", priority: 55 });
}

const selectedIn = ({ session, view }: Stage): Surface | undefined =>
  findSurface(geometryOf(session), view.polygon);

export const cells: Layer = {
  id: "cells",
  label: "Cells",
  applies: (session) => solidsOf(geometryOf(session)).length > 0,
  paint(pen, stage) {
    const { cutaway } = stage.view;
    for (const solid of solidsOf(geometryOf(stage.session))) {
      for (const shape of shapesOf(solid, cutaway)) paintShape(pen, shape, stage);
      nameSolid(pen, solid, cutaway);
    }
    const selected = selectedIn(stage);
    if (selected) paintSelected(pen, selected);
  },
  selection(stage) {
    const selected = selectedIn(stage);
    return selected ? cornersOf(selected) : [];
  },
  extent: ({ session }) => extentOf(solidsOf(geometryOf(session))),
  legend: POLYGON_CLASSES.map((name) => ({
    label: name.replace(/^./, (first) => first.toUpperCase()),
    colour: classToken(name),
    shape: name === "portal" ? "dashed" : "fill",
  })),
  Controls: CellControls,
};
