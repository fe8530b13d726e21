// Polygons that come with a resolve or a log line, and not from a dump.

import { distanceBetween, type EventOf, formatPolygonId, type Place } from "@dreamscope/core";
import {
  centroidOf,
  classOf,
  distanceToBounds,
  flawOf,
  type Scene,
  type Surface,
  slopeOf,
  solidsOf,
  transformPoint,
} from "@dreamscope/geometry";
import type { LayerContext } from "../../../scene/layers/layer";
import type { Pen } from "../../../scene/paint/pen";
import { formatNumber, formatVec } from "../../../ui/format";
import { classToken, cornersOf, geometryOf, placesIn } from "../../cells";

/** Float32 in two frames differs by far less. */
const SAME_CORNER = 0.002;

function isDumped(scene: Scene, corners: readonly Place[]): boolean {
  const matches = (surface: Surface): boolean =>
    surface.vertices.length === corners.length &&
    cornersOf(surface).every((own) => corners.some((corner) => distanceBetween(own, corner) < SAME_CORNER));
  return solidsOf(scene).some(
    (solid) =>
      corners.every((corner) => distanceToBounds(solid, corner) < SAME_CORNER) &&
      solid.surfaces.some(matches),
  );
}

export function paintWalkable(pen: Pen, { walkable, to }: EventOf<"resolve">, scene: Scene): void {
  if (!walkable || flawOf(walkable)) return;
  const corners = placesIn(to.cell, walkable.vertices);
  const colour = classToken(classOf(walkable.plane));
  const slope = `${formatNumber(slopeOf(walkable.plane), 1)}°`;
  pen.polygon(corners, { colour, opacity: 0.34 });
  pen.path(corners, { colour, width: 2 }, true);
  if (!isDumped(scene, corners))
    pen.targetPolygon(corners, {
      describe: () => [
        "The polygon last stood on",
        "The resolve carries it; no loaded geometry does",
        `n ${formatVec(walkable.plane.normal, 3)} · ${slope}`,
      ],
    });
  const lowest = corners.toSorted((a, b) => a.z - b.z).slice(0, 2);
  pen.label({ ...centroidOf(lowest), cell: to.cell }, `stands on this · ${slope}`, {
    colour,
    priority: 45,
    below: true,
  });
}

/** The line names only the mover's cell, whose frame need not be the polygon's. */
export function paintLoggedPolygon(pen: Pen, { studio, recording, moment }: LayerContext): void {
  const logged = moment.world.newest.polygon;
  const cell = logged && geometryOf(studio, recording).cells.find((each) => each.cell === logged.cell);
  if (!cell || flawOf(logged.polygon)) return;
  const corners = placesIn(
    cell.cell,
    logged.polygon.vertices.map((vertex) => transformPoint(cell.transform, vertex)),
  );
  const caption = `logged ${formatPolygonId(logged.polygon.id)}, if in this cell's frame`;
  pen.path(corners, { colour: "text", dashed: true, width: 1.5 }, true);
  pen.label({ ...centroidOf(corners), cell: cell.cell }, caption, { colour: "text", priority: 40 });
}
