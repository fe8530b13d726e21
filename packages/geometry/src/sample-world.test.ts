// The geometry of the sample data files, against what ACE works out from them.
import { readFileSync } from "node:fs";
import { formatId, toCellId, vec } from "@dreamscope/core";
import { dataFilesIn } from "@dreamscope/fixtures/testing/game-data";
import { hasRealData, realData } from "@dreamscope/fixtures/testing/real-data";
import { openGameData } from "@dreamscope/game-data";
import { beforeAll, describe, expect, it } from "vitest";
import { cellsHolding } from "./containment";
import { solidOf } from "./scene";
import { groundUnder, isCutSouthWestToNorthEast } from "./terrain";
import { compose, matrixOf, transformPoint } from "./transform";
import { createWorldGeometry, type WorldGeometry } from "./world-geometry";

const expected = hasRealData && JSON.parse(readFileSync(realData("game-data", "expected.json"), "utf8"));

const near = (values: number[]) => values.map((value) => expect.closeTo(value, 2.7));
const xyz = ({ x, y, z }) => [x, y, z];
const polygonOf = ({ id, vertices, plane }) => ({
  id,
  vertices: vertices.map(xyz),
  normal: xyz(plane.normal),
});
const nearPolygon = ({ id, vertices, normal }) => ({
  id,
  vertices: vertices.map(near),
  normal: near(normal),
});
const partOf = ({ id, surfaces }) => [formatId(id), surfaces.map(polygonOf)];
const nearParts = ({ parts = [] }) =>
  parts.map(({ gfxObj, polygons }) => [gfxObj, polygons.map(nearPolygon)]);
const nearRounds = ({ cylinders = [], spheres = [] }) => [
  ...cylinders.map(({ bottom, radius, height }) => near([...bottom, radius, height])),
  ...spheres.map(({ centre, radius }) => near([...centre, radius])),
];
const waterOf = ({ wetCorners }) => (wetCorners.every(Boolean) ? 2 : wetCorners.some(Boolean) ? 1 : 0);

function isCutNorthEast(cell: number) {
  const index = (cell & 0xffff) - 1;
  return isCutSouthWestToNorthEast(
    8 * (cell >>> 24) + (index >> 3),
    8 * ((cell >>> 16) & 0xff) + (index & 7),
  );
}

describe.skipIf(!hasRealData).each(["", "edited"])("the sample world in game-data/%s", (form) => {
  let world: WorldGeometry;
  const landblockOf = (id: string) => world.landblock(Number(id.slice(0, 6)));
  beforeAll(async () => {
    world = createWorldGeometry([], await openGameData(await dataFilesIn(realData("game-data", form))));
  });

  it("has every cell's diagonal and water", async () => {
    for (const { id, cutSWtoNE, water } of expected.landblocks) {
      const { terrain } = await landblockOf(id);
      expect(terrain.map(({ cell }) => Number(isCutNorthEast(cell))).join("")).toBe(cutSWtoNE);
      expect(terrain.map(waterOf).join("")).toBe(water);
    }
  });

  it("has the ground under each point", async () => {
    for (const { landblock, x, y, ...want } of expected.heights) {
      const { terrain } = await landblockOf(landblock);
      const { z, cell, plane, triangle, waterDepth } = groundUnder(terrain, vec(x, y, 0));
      expect([z, plane.d, ...xyz(plane.normal), waterDepth]).toEqual(
        near([want.z, want.d, ...want.normal, want.waterDepth]),
      );
      expect({
        cell: formatId(cell),
        cut: isCutNorthEast(cell) ? "SW-NE" : "SE-NW",
        triangle: triangle.vertices.map(xyz),
        water: ["NotWater", "PartiallyWater", "EntirelyWater"][
          waterOf(terrain.find((each) => each.cell === cell))
        ],
      }).toEqual({ cell: want.cell, cut: want.cut, triangle: want.triangle, water: want.water });
    }
  });

  it("has each cell's polygons and openings", async () => {
    for (const { id, physicsPolygons, portals } of expected.cells) {
      const cell = (await landblockOf(id)).cellsById.get(toCellId(Number(id)));
      expect(cell.surfaces.map(polygonOf)).toEqual(physicsPolygons.map(nearPolygon));
      expect(cell.portals.map(({ opening }) => polygonOf(opening))).toEqual(
        portals.map(({ polygon }) => nearPolygon(polygon)),
      );
    }
  });

  it("has every placed object's shape", async () => {
    for (const { id, buildings, objects } of expected.landblockInfos) {
      const landblock = await landblockOf(id);
      const indoors = expected.cells
        .filter((cell) => cell.id.startsWith(id.slice(0, 6)))
        .flatMap((cell) => cell.objects);
      const shapes = [...buildings, ...objects, ...indoors].map(({ shape }) => shape);
      expect(landblock.objects.map(partOf)).toEqual(shapes.flatMap(nearParts));
      expect(
        landblock.roundObstacles.map(({ centre, radius, height }) => [...xyz(centre), radius, height]),
      ).toEqual(shapes.flatMap(nearRounds));
      expect(landblock.isDungeon).toBe(id.startsWith("0x01D7"));
    }
  });

  it("gives a created object its shape, from its setup and scale", async () => {
    for (const { id, created } of expected.setups) {
      const { obstacle } = await world.shapeOf({ setup: Number(id), scale: created.scale });
      const [w, x, y, z] = created.frame.wxyz;
      const pose = matrixOf({ origin: vec(...created.frame.origin), rotation: { w, x, y, z } });
      const parts = obstacle.parts.map(({ model, polygons, transform }) =>
        solidOf(
          { kind: "object", id: model, cell: toCellId(0) },
          "game-data",
          polygons,
          compose(transform, pose),
        ),
      );
      expect(parts.map(partOf)).toEqual(nearParts(created.shape));
      expect([
        ...obstacle.cylinders.map(({ bottom, radius, height }) => [
          ...xyz(transformPoint(pose, bottom)),
          radius,
          height,
        ]),
        ...obstacle.spheres.map(({ centre, radius }) => [...xyz(transformPoint(pose, centre)), radius]),
      ]).toEqual(nearRounds(created.shape));
    }
  });

  it("finds the cells that hold a point, by their trees and by their polygons alike", async () => {
    for (const { landblock, point, inside } of expected.pointInCell) {
      const { cells } = await landblockOf(landblock);
      for (const each of [cells, cells.map((cell) => ({ ...cell, volume: undefined }))])
        expect(cellsHolding({ cells: each }, vec(...point)).map(({ cell }) => formatId(cell))).toEqual(
          inside,
        );
    }
  });
});
