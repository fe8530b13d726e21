// Everything is see-through, and a face is filled only on the side that it faces. A cell's faces look inwards,
// so a room is open towards the camera, and the floor above does not hide the cellar below.

import { add, distanceBetween, formatPolygonId, type Place, scale, type Vec3 } from "@dreamscope/core";
import { centroidOf, type PolygonClass, type Surface } from "@dreamscope/geometry";
import type { LayerContext } from "../../../scene/layers/layer";
import type { Pen } from "../../../scene/paint/pen";
import { classToken } from "../ClassTag";
import { cornersOf } from "../framing";
import { IDS, NORMALS } from "./CellControls";
import type { Shape } from "./shapes";

const FILL: Record<PolygonClass, number> = {
  walkable: 0.24,
  steep: 0.24,
  wall: 0.17,
  ceiling: 0.1,
  portal: 0.12,
};
/** A shell wraps its cells, and must not veil them. */
const SHELL_STRENGTH = 0.35;
const EDGE = { front: 0.75, back: 0.16, seam: 0.14 };
const NORMAL_METRES = 0.4;
/** Further off than this, a polygon's id or normal would be a speck among specks. */
const DETAIL_METRES_PER_PIXEL = 0.08;

const tipOf = (from: Place, normal: Vec3): Place => ({
  ...add(from, scale(normal, NORMAL_METRES)),
  cell: from.cell,
});

/** What lies far from the camera's aim recedes, so that a close look is not crossed by the whole building. */
const nearness = (pen: Pen, { middle, reach }: Shape): number =>
  Math.min(Math.max(1.3 - (distanceBetween(pen.focus, middle) - reach) / (0.4 * pen.distance), 0.25), 1);

function paintEdges(pen: Pen, { surface, corners, seams }: Shape, inFront: boolean, strength: number): void {
  const colour = classToken(surface.class);
  if (surface.class === "portal") {
    pen.path(corners, { colour, opacity: 0.7 * strength, dashed: true }, true);
    return;
  }
  corners.forEach((to, index) => {
    if (seams[index] && !inFront) return;
    const opacity = seams[index] ? EDGE.seam : inFront ? EDGE.front : EDGE.back;
    pen.line(corners.at(index - 1) ?? to, to, { colour, opacity: opacity * strength, width: 1 });
  });
}

export function paintShape(pen: Pen, shape: Shape, isShell: boolean, { view }: LayerContext): void {
  const { surface, corners, middle, target } = shape;
  const colour = classToken(surface.class);
  const { normal } = surface.plane;
  const strength = (isShell ? SHELL_STRENGTH : 1) * nearness(pen, shape);
  const inFront = pen.faces(middle, shape.front);
  paintEdges(pen, shape, inFront, strength);
  if (!inFront) return;
  pen.polygon(corners, { colour, opacity: FILL[surface.class] * strength });
  // A click goes through a shell's walls and roof to the room within.
  if (!isShell || surface.class === "ceiling") pen.targetPolygon(corners, target);
  if (!(view.layers[NORMALS] || view.layers[IDS]) || pen.metresPerPixel(middle) > DETAIL_METRES_PER_PIXEL)
    return;
  if (view.layers[NORMALS]) pen.arrow(middle, tipOf(middle, normal), { colour });
  if (view.layers[IDS]) pen.label(middle, formatPolygonId(surface.id), { colour, priority: 1, gap: 0 });
}

/** From afar a dungeon is a floor plan: its edges would be a blur, and most of the cost. */
export function paintFloors(pen: Pen, shapes: readonly Shape[]): void {
  for (const { surface, corners, target } of shapes) {
    if (surface.class !== "walkable") continue;
    pen.polygon(corners, { colour: classToken("walkable"), opacity: 2 * FILL.walkable });
    pen.targetPolygon(corners, target);
  }
}

export function paintSelected(pen: Pen, surface: Surface): void {
  const corners = cornersOf(surface);
  const middle = { ...centroidOf(corners), cell: surface.owner.cell };
  pen.polygon(corners, { colour: "accent", opacity: 0.2 });
  pen.path(corners, { colour: "accent", width: 2.5, onTop: true }, true);
  pen.arrow(middle, tipOf(middle, surface.plane.normal), { colour: "accent", width: 2, onTop: true });
  pen.label(middle, `${formatPolygonId(surface.id)} ${surface.class}`, { colour: "accent", priority: 55 });
}
