import { type Draft, facing, NO_CELL, type Place, toCellId, toFrame, toGuid, vec } from "@dreamscope/core";
import { openBuiltInWorld, simulate } from "@dreamscope/fixtures";
import { FOUNDATION, houseGeometry, inHouse, ROOM } from "@dreamscope/fixtures/testing/house";
import { describe, expect, it } from "vitest";
import { blockerReach, explainBlock } from "./blocker";
import { cellHolds } from "./containment";
import { formatMapCoordinates, formatTeleloc } from "./game-terms";
import { meshSurfaces, triangleMesh } from "./mesh";
import { POLYGON_CLASSES } from "./polygon";
import { cellLocalReadings, probeSphere } from "./probe";
import { buildScene, describeOwner, solidsOf } from "./scene";
import { poseMatrix } from "./transform";
import { trackWalkedCells } from "./walked-cells";
import { createWorldGeometry, landblocksAround, sceneToProbe } from "./world-geometry";

const data = await openBuiltInWorld("valley");
const valley = createWorldGeometry([], data);
const place = (cell: number, x: number, y: number, z: number): Place => ({ cell: toCellId(cell), x, y, z });
const outdoors = (x: number, y: number, z: number) => place(0x8c9a0001, x, y, z);
const guid = toGuid(0x50000001);

describe("the geometry near a place", () => {
  it("reaches over a landblock's edge outdoors, and never in a dungeon", async () => {
    const { terrain } = await valley.near(outdoors(1, 100, 500), 2);
    expect(terrain.map(({ cell }) => cell)).toEqual([0x8c9a0005, 0x8b9a003d]);
    expect(landblocksAround(place(0x018c0107, 40, -45, -6), 100)).toEqual([0x018c]);
    expect(await valley.near(place(0x018c0107, 40, -45, -6), 1)).toMatchObject({
      cells: [{ cell: 0x018c0107 }],
      objects: [{ instance: 1 }],
      terrain: [],
    });
  });

  it("gives every polygon a key of its own", async () => {
    const keys = meshSurfaces(solidsOf(await valley.near(outdoors(0, 0, 20), 150))).map(({ key }) => key);
    expect(keys.length).toBeGreaterThan(2000);
    expect(new Set(keys).size).toBe(keys.length);
  });

  it("prefers a cell's dump", async () => {
    const dump = { ...houseGeometry()[0], cell: toCellId(0x8c9a0101) } as Draft<"cell">;
    const { cells } = await createWorldGeometry([dump], data).landblock(0x8c9a);
    expect(cells.map(({ source }) => source)).toEqual(["game-data", "dump", "game-data"]);
    expect(cells[1]?.surfaces).toHaveLength(dump.polygons.length);
  });

  it("stands an object's dump where the files have that model, and only once", async () => {
    const dump = {
      ...houseGeometry().find((each) => each.type === "object"),
      object: 0x01000001,
    } as Draft<"object">;
    const placement = {
      type: "placement",
      object: dump.object,
      cell: toCellId(0x8c9a0101),
      transform: poseMatrix(vec(96, 108, 20.2), 0),
    } as const;
    for (const dumps of [[dump], [dump, placement]]) {
      const { objects, unplaced } = await createWorldGeometry(dumps, data).near(outdoors(96, 108, 20), 5);
      expect(objects.filter(({ id }) => id === dump.object)).toMatchObject([
        { source: "dump", surfaces: { length: 2 } },
      ]);
      expect(unplaced).toEqual([]);
    }
  });

  it("scales an entity's shape, and has none for what it does not know", async () => {
    expect(
      (await valley.shapeOf({ setup: 0x02000003, scale: 2 }))?.moverSpheres.map(({ radius }) => radius),
    ).toEqual([expect.closeTo(1.1), expect.closeTo(1.2)]);
    expect((await valley.shapeOf({ setup: 0x02000004 }))?.obstacle.parts).toHaveLength(1);
    expect([await valley.shapeOf({}), await valley.shapeOf({ setup: 0x02000999 })]).toEqual([
      undefined,
      undefined,
    ]);
  });

  it("makes a mesh whose triangles lead back to their polygons", async () => {
    const { cells, terrain } = await valley.landblock(0x8c9a);
    const [mesh, surfaces] = [triangleMesh(cells), meshSurfaces(cells)];
    for (const [triangle, index] of mesh.polygons.entries()) {
      const { vertices, owner, class: kind } = surfaces[index];
      expect([
        mesh.positions[9 * triangle],
        mesh.cells[3 * triangle],
        POLYGON_CLASSES[mesh.classes[3 * triangle]],
      ]).toEqual([Math.fround(vertices[0].x), owner.cell, kind]);
    }
    const { wet, positions } = triangleMesh(terrain);
    expect([...wet]).toEqual([...wet].map((_, vertex) => Number(positions[3 * vertex + 2] === 17)));
  });
});

describe("the probe", () => {
  const probe = async (centre: Place) => {
    const sphere = { centre, radius: 0.48 };
    return probeSphere(await sceneToProbe(valley, sphere), sphere);
  };

  it("holds terrain against the sphere's lowest point, which sinks into water", async () => {
    expect((await probe(outdoors(110, 104, 20.38))).map(({ verdict }) => verdict)).toEqual([
      expect.stringMatching(/accepted: the sphere's lowest point is 0.100 m below it/),
    ]);
    expect((await probe(outdoors(140, 60, 17.38)))[0]?.nearest?.gap).toBeCloseTo(0.8);
  });

  it("leaves terrain out indoors", async () => {
    const accepted = (await probe(outdoors(96, 108, 20.6))).filter(
      (each) => each.accepted || each.solid.kind === "terrain",
    );
    expect(accepted.map(({ solid }) => describeOwner(solid))).toEqual(["cell 0x8C9A0101"]);
  });

  it("tells a cell-local centre from a landblock one", () => {
    const house = buildScene(houseGeometry());
    expect(cellLocalReadings(house, place(NO_CELL, 1, 2, 0.5))).toEqual([
      { cell: ROOM, x: expect.closeTo(58), y: 41, z: 20.5 },
    ]);
    expect(cellLocalReadings(house, place(NO_CELL, 58, 41, 20.5))).toEqual([]);
    expect(cellLocalReadings(house, place(NO_CELL, 150, 150, 0))).toEqual([]);
  });
});

describe("the likely blocker", () => {
  async function explain(to: Place, step: number, collisionNormal: Draft<"resolve">["collisionNormal"]) {
    const resolve = {
      type: "resolve",
      guid,
      from: to,
      to,
      wanted: { ...to, y: to.y + step },
      radius: 0.48,
      height: 1.8,
      collisionNormal,
    } as const;
    return explainBlock(await valley.near(to, blockerReach(resolve)), resolve)?.summary;
  }

  it("may be a polygon or a cylinder of the game's data", async () => {
    expect(await explain(outdoors(109, 98.75, 20), -0.1, vec(0, 1, 0))).toContain("of object 0x01000006#1");
    expect(await explain(outdoors(102.6, 104.3, 20), 0.1, vec(0, -1, 0))).toContain(
      "the cylinder of object 0x02000006#1",
    );
  });

  it("is named for a log that gives no height, but not for a body known to be too short", () => {
    const to = inHouse(2.2, 0.25, -1.25);
    const resolve = {
      type: "resolve",
      guid,
      from: to,
      to,
      wanted: inHouse(2.2, 0.31, -1.25),
      radius: 0.48,
      collisionNormal: vec(0, 0, -1),
    } as const;
    const house = buildScene(houseGeometry());
    expect(explainBlock(house, resolve)).toMatchObject({
      blocker: { surface: { owner: { id: FOUNDATION } } },
      summary: expect.stringMatching(/gives no height, and a body of 1\.2\d m or more/),
    });
    expect(explainBlock(house, { ...resolve, height: 1 })?.summary).toContain("No loaded polygon fits");
  });
});

describe("places in the game's terms", () => {
  const lifestone = place(0xa9b40019, 84, 7.1, 94.005);

  it("gives map coordinates as the game shows them, and none in a dungeon", () => {
    expect(formatMapCoordinates(lifestone)).toBe("42.1N, 33.6E");
    expect(formatMapCoordinates(place(0x00000001, 0, 0, 0))).toBe("101.9S, 101.9W");
    expect(formatMapCoordinates({ ...lifestone, cell: toCellId(0xa9b40143) }, true)).toBe("42.1N, 33.6E");
    expect(
      [place(0x018c0107, 40, -45, 0), place(NO_CELL, 1, 1, 1)].map((each) => formatMapCoordinates(each)),
    ).toEqual([undefined, undefined]);
  });

  it("writes @teleloc in the order of @loc", () => {
    expect(formatTeleloc(lifestone, facing(180))).toBe(
      "@teleloc 0xA9B40019 [84.000000 7.100000 94.005000] 0.000000 0.000000 0.000000 -1.000000",
    );
    expect(formatTeleloc({ ...lifestone, x: Number.NaN })).toBeUndefined();
  });

  it("knows where anyone has walked, and which cells join", async () => {
    const walked = trackWalkedCells();
    walked.add([...simulate("valley").events]);
    walked.add([
      {
        type: "body",
        guid,
        frame: toFrame(0),
        provenance: "modelled",
        cause: "tick",
        place: place(0x018c0103, 50, -10, 0),
      },
    ]);
    const cells = walked.cells().filter(({ cell }) => cell >>> 16 === 0x018c);
    const { cellsById } = await valley.landblock(0x018c);
    expect(cells.map(({ cell }) => cell & 0xff)).toEqual([0, 1, 2, 5, 6, 7, 8, 11, 12, 13]);
    for (const { cell, outline, neighbours } of cells) {
      const real = cellsById.get(cell);
      expect(outline.length > 0 && outline.every((point) => cellHolds(real, point, 0.3))).toBe(true);
      expect(real.portals.map(({ to }) => to)).toEqual(expect.arrayContaining([...neighbours]));
    }
    expect(cells[1]?.neighbours).toEqual([0x018c0100, 0x018c0102]);
  });
});
