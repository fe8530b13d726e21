// Values of the real world, as public captures and other readers' tests give them.
import { vec } from "@dreamscope/core";
import { dataFilesIn } from "@dreamscope/fixtures/testing/game-data";
import { openGameData } from "@dreamscope/game-data";
import { describe, expect, it } from "vitest";
import { groundUnder, isCutSouthWestToNorthEast, terrainSolids } from "./terrain";
import { matrixOf, yawOf } from "./transform";
import { createWorldGeometry } from "./world-geometry";

const near = (...values: number[]) => values.map((value) => expect.closeTo(value, 2.7));
const xyz = ({ x, y, z }) => [x, y, z];

/** The cell in 0xA9B4; its corners from the south-west, anticlockwise; and where a player stood. */
const HOLTBURG = [
  [0x12, [84, 94, 94, 78], 61.672222, 32.36808, 87.6097],
  [0x12, [84, 94, 94, 78], 56.211708, 25.343184, 87.0908],
  [0x1b, [94, 94, 80, 82], 76.45644, 61.67947, 87.1653],
  [0x39, [94, 96, 90, 94], 181.4466, 0.088531, 95.1034],
] as const;
const SOLE = 0.005;

describe("real terrain", () => {
  it("is cut along the game's diagonals", () => {
    const cells = [
      [0, 0],
      [1, 0],
      [0, 1],
      [1352, 1440],
      [1357, 1440],
      [2039, 2039],
    ];
    expect(cells.map(([x, y]) => Number(isCutSouthWestToNorthEast(x, y)))).toEqual([1, 0, 0, 1, 0, 0]);
  });

  it.each(HOLTBURG)("holds up a player in cell %i of Holtburg", (cell, corners, x, y, z) => {
    const heightIndices = Array(81).fill(0);
    const southWest = 9 * ((cell - 1) >> 3) + ((cell - 1) & 7);
    for (const [corner, offset] of [0, 9, 10, 1].entries())
      heightIndices[southWest + offset] = corners[corner] / 2;
    const table = Array.from({ length: 256 }, (_, index) => 2 * index);
    const terrain = terrainSolids(0xa9b4, { hasInfo: false, words: [], heightIndices }, table);
    expect(groundUnder(terrain, vec(x, y, z))).toMatchObject({
      cell: 0xa9b40000 + cell,
      z: expect.closeTo(z - SOLE, 3.5),
    });
  });
});

const folder = process.env.DREAMSCOPE_GAME_DATA;
const data = folder ? await openGameData(await dataFilesIn(folder)) : undefined;

describe.skipIf(data?.region.name !== "Dereth")("the game's own files, in DREAMSCOPE_GAME_DATA", () => {
  async function cellAt(id: number) {
    const { cells, environments } = await data.landblock(id >>> 16);
    const cell = cells.find((each) => each.id === id);
    return { ...cell, shape: environments.get(cell.environment).get(cell.structure) };
  }

  it("have the height table and the terrain", async () => {
    expect([100, 200, 201, 255].map((index) => data.region.heightTable[index])).toEqual([200, 400, 404, 700]);
    const { terrain } = await data.landblock(0x9ab1);
    expect([0, 1, 40, 79, 80].map((index) => terrain.heightIndices[index])).toEqual([120, 139, 93, 93, 110]);
    expect([(terrain.words[0] >> 2) & 0x1f, terrain.words[0] >> 11, terrain.hasInfo]).toEqual([13, 9, false]);
    const holtburg = await createWorldGeometry([], data).landblock(0xa9b4);
    for (const [, , x, y, z] of HOLTBURG)
      expect(groundUnder(holtburg.terrain, vec(x, y, z)).z).toBeCloseTo(z - SOLE, 3);
  });

  it.each([
    [0xa9b40143, 14, 18, 4],
    [0xa9b40146, 4, 6, 2],
    [0xa9b40147, 37, 39, 2],
  ])("have the cottage's cell %i", async (id, ...counts) => {
    const { shape, portals, visibleCells, pose } = await cellAt(id);
    expect(
      [shape.physicsPolygons, shape.drawingPolygons, portals, visibleCells].map(({ length }) => length),
    ).toEqual([...counts, 17]);
    expect([...xyz(pose.origin), yawOf(matrixOf(pose))]).toEqual(near(130.5, 11.5, 94, 180));
  });

  it("have other cells, and a building", async () => {
    expect((await cellAt(0xa9b40146)).portals).toMatchObject([
      { otherCell: 0x143, polygon: 4, flags: 3 },
      { otherCell: 0x147, polygon: 5, flags: 3 },
    ]);
    const crypt = await cellAt(0x00020102);
    expect([
      crypt.environment,
      crypt.structure,
      ...xyz(crypt.pose.origin),
      crypt.visibleCells.length,
    ]).toEqual(near(0x0d0002e6, 2, 0, -40, -12, 20));
    expect(crypt.portals.map(({ otherCell, flags }) => [otherCell, flags])).toEqual([
      [0x104, 2],
      [0x101, 3],
      [0x103, 1],
    ]);
    const { flags, pose, objects } = await cellAt(0x7d64010d);
    expect([
      flags,
      ...xyz(pose.origin),
      objects.length,
      objects[0].id,
      ...xyz(objects[0].pose.origin),
    ]).toEqual(near(3, 85.5, 109.5, 12, 4, 0x0200033f, 77, 118, 12));
    const { info } = await data.landblock(0x1455);
    expect(info).toMatchObject({
      cellCount: 5,
      buildings: [{ id: 0x010011a9, portals: [{ flags: 3, otherCell: 0x104 }] }],
    });
    const { origin, rotation } = info.buildings[0].pose;
    expect([...xyz(origin), rotation.w, rotation.z]).toEqual(near(174.003, 17.634, 70, 0.392739, -0.91965));
  });

  it("have the models, setups and an environment", async () => {
    const { models, setups } = await data.objects([0x01000a2b, 0x01000aca, 0x02000108, 0x02000001]);
    const sizes = [0x01000a2b, 0x01000aca].flatMap((id) => [
      models.get(id).physicsPolygons.length,
      models.get(id).bounds.radius,
    ]);
    expect(sizes).toEqual(near(74, 13.9887, 7, 0.900576));
    const spheresOf = ({ spheres }) => spheres.flatMap(({ centre, radius }) => [...xyz(centre), radius]);
    const [small, human] = [setups.get(0x02000108), setups.get(0x02000001)];
    expect([
      ...small.parts.map(({ model }) => model),
      ...spheresOf(small),
      small.height,
      small.stepUp,
      small.stepDown,
    ]).toEqual(near(0x010008ab, 0, -0.1475, 0.439, 0.439, 0.878, 0.3612, 0.3612));
    expect([...spheresOf(human), human.height, human.radius, human.stepUp, human.stepDown]).toEqual(
      near(0, 0, 0.475, 0.48, 0, 0, 1.35, 0.48, 1.835, 0.6788, 0.6, 1.5),
    );
    const [room, ...others] = (await data.environment(0x0d00062e)).values();
    expect([
      others.length,
      room.vertexCount,
      room.drawingPolygons.length,
      room.physicsPolygons.length,
    ]).toEqual([0, 8, 6, 6]);
    expect(room.physicsPolygons.flatMap(({ vertices }) => vertices.map(xyz))).toContainEqual(
      near(4, -0.6, 1.8),
    );
  });

  it("read to the last byte", { timeout: 900_000 }, async () => {
    expect(await data.verify()).toMatchObject({ entries: { portal: 79_694 }, problems: [] });
  });
});
