import { formatPolygonId, landblockOf, type Plane } from "@dreamscope/core";
import type { View } from "@dreamscope/evidence";
import { describeOwner, type Surface, slopeOf } from "@dreamscope/geometry";
import type { Studio } from "../../model/studio";
import { formatNumber, formatVec } from "../../ui/format";
import type { Target } from "../paint/pen";

/** What a mesh knows of a polygon. */
export interface PickedPolygon extends Pick<Surface, "owner" | "id" | "class"> {
  readonly plane: Pick<Plane, "normal">;
}

export const polygonRef = ({ owner, id, class: kind }: PickedPolygon): View["polygon"] => ({
  owner: owner.id,
  id,
  ...(kind === "portal" && { portal: true }),
  ...(owner.instance !== undefined && { landblock: landblockOf(owner.cell), instance: owner.instance }),
});

export function showPolygon(studio: Studio, polygon: PickedPolygon): void {
  studio.view.change({ polygon: polygonRef(polygon) });
  studio.view.showPanel("left", "cells");
}

export const polygonTarget = (studio: Studio, polygon: PickedPolygon): Target => ({
  describe: () => [
    `Polygon ${formatPolygonId(polygon.id)} · ${polygon.class}`,
    `of ${describeOwner(polygon.owner)}`,
    `n ${formatVec(polygon.plane.normal, 3)} · ${formatNumber(slopeOf({ ...polygon.plane, d: 0 }), 1)}°`,
  ],
  select: () => showPolygon(studio, polygon),
});
