import { add, formatId, formatPolygonId, type Place, scale, type Vec3 } from "@dreamscope/core";
import { centroidOf, cutAbove, type Solid, type Surface } from "@dreamscope/geometry";
import type { LayerContext } from "../../../scene/layers/layer";
import { frontOf } from "../../../scene/meshes/solid-mesh";
import type { Pen } from "../../../scene/paint/pen";
import { classToken } from "../ClassTag";
import { cornersOf } from "../framing";
import { surfacesOf } from "../geometry";
import { IDS, NORMALS } from "./CellControls";

const NORMAL_METRES = 0.4;
/** Further off than this, a polygon's id or normal would be too small to read. */
const DETAIL_METRES_PER_PIXEL = 0.08;

const tipOf = (from: Place, normal: Vec3): Place => ({
  ...add(from, scale(normal, NORMAL_METRES)),
  cell: from.cell,
});

export function paintIdsAndNormals(pen: Pen, solid: Solid, { view }: LayerContext): void {
  for (const surface of surfacesOf(solid)) {
    const vertices = cutAbove(surface.vertices, view.cutaway ?? Infinity);
    if (vertices.length === 0) continue;
    const middle = { ...centroidOf(vertices), cell: solid.cell };
    if (pen.metresPerPixel(middle) > DETAIL_METRES_PER_PIXEL || !pen.faces(middle, frontOf(solid, surface)))
      continue;
    const colour = classToken(surface.class);
    if (view.layers[NORMALS]) pen.arrow(middle, tipOf(middle, surface.plane.normal), { colour });
    if (view.layers[IDS]) pen.label(middle, formatPolygonId(surface.id), { colour, priority: 1, gap: 0 });
  }
}

export function paintName(pen: Pen, { kind, id, cell, bounds }: Solid, cutaway = Infinity, note = ""): void {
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

export function paintSelected(pen: Pen, surface: Surface): void {
  const corners = cornersOf(surface);
  const middle = { ...centroidOf(corners), cell: surface.owner.cell };
  pen.polygon(corners, { colour: "accent", opacity: 0.2 });
  pen.path(corners, { colour: "accent", width: 2.5, onTop: true }, true);
  pen.arrow(middle, tipOf(middle, surface.plane.normal), { colour: "accent", width: 2, onTop: true });
  pen.label(middle, `${formatPolygonId(surface.id)} ${surface.class}`, { colour: "accent", priority: 55 });
}
