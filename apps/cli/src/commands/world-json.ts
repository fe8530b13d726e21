// What `world --json` prints. Scripts rely on these keys.
import { formatId, formatPolygonId, NO_CELL, toCellId, type Vec3 } from "@dreamscope/core";
import {
  cellsHolding,
  formatMapCoordinates,
  formatOwner,
  formatTeleloc,
  groundUnder,
  type Landblock,
  outdoorCellIndex,
  type Surface,
} from "@dreamscope/geometry";
import { pointToJson } from "./world-point";

const polygonToJson = ({ id, class: kind, plane, vertices }: Surface) => ({
  id: formatPolygonId(id),
  class: kind,
  normal: pointToJson(plane.normal),
  vertices: vertices.map(pointToJson),
});

export function pointReport(landblock: Landblock, point: Vec3) {
  const ground = groundUnder(landblock.terrain, point);
  const cells = cellsHolding(landblock, point).map(({ cell }) => cell);
  const cell = cells[0] ?? (ground && toCellId(landblock.id * 0x10000 + outdoorCellIndex(point)));
  const place = { ...point, cell: cell ?? NO_CELL };
  return {
    ground: ground
      ? {
          z: ground.z,
          normal: pointToJson(ground.plane.normal),
          cell: formatId(ground.cell),
          class: ground.triangle.class,
          waterDepth: ground.waterDepth,
          triangle: ground.triangle.vertices.map(pointToJson),
        }
      : null,
    cells: cells.map((each) => formatId(each)),
    mapCoordinates: formatMapCoordinates(place, !landblock.isDungeon) ?? null,
    teleloc: formatTeleloc(place) ?? null,
  };
}

export const landblockReport = (landblock: Landblock) => ({
  landblock: formatId(landblock.id, 4),
  dungeon: landblock.isDungeon,
  cells: landblock.cells.map(({ cell, surfaces, portals }) => ({
    cell: formatId(cell),
    polygons: surfaces.map(polygonToJson),
    portals: portals.map(({ to, opening }) => ({
      to: to === NO_CELL ? null : formatId(to),
      vertices: opening?.vertices.map(pointToJson) ?? null,
    })),
  })),
  objects: landblock.objects.map((solid) => ({
    object: formatOwner(solid),
    cell: formatId(solid.cell),
    building: solid.isBuilding ?? false,
    polygons: solid.surfaces.map(polygonToJson),
  })),
  roundObjects: landblock.roundObstacles.map(({ owner, centre, radius, height }) => ({
    object: formatOwner(owner),
    cell: formatId(owner.cell),
    centre: pointToJson(centre),
    radius,
    height: height ?? null,
  })),
  terrain: landblock.terrain.map(({ cell, surfaces, wetCorners = [] }) => ({
    cell: formatId(cell),
    wetCorners: wetCorners.filter(Boolean).length,
    polygons: surfaces.map(polygonToJson),
  })),
  problems: landblock.problems,
});
