// A pair of files that another program wrote, against the values that a third read from them.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { formatId } from "@dreamscope/core";
import { dataFilesIn } from "@dreamscope/fixtures/testing/game-data";
import { hasRealData, realData } from "@dreamscope/fixtures/testing/real-data";
import { beforeAll, describe, expect, it } from "vitest";
import { chooseFiles } from "./choose-files";
import { type GameData, openGameData } from "./game-data";

const expected = hasRealData && JSON.parse(readFileSync(realData("game-data", "expected.json"), "utf8"));

const near = (values: number[]) => values.map((value) => expect.closeTo(value, 3));
const xyz = ({ x, y, z }) => [x, y, z];
const frameOf = ({ origin, rotation: { w, x, y, z } }) => ({ origin: xyz(origin), wxyz: [w, x, y, z] });
const placed = ({ id, pose }) => ({ id: formatId(id), frame: frameOf(pose) });
const nearFrame = ({ origin, wxyz }) => ({ origin: near(origin), wxyz: near(wxyz) });
const nearPlaced = ({ id, frame }) => ({ id, frame: nearFrame(frame) });

describe.skipIf(!hasRealData).each(["", "edited"])("the sample files in game-data/%s", (form) => {
  const files = () => dataFilesIn(realData("game-data", form));
  let data: GameData;
  const landblockOf = (id: string) => data.landblock(Number(id) >>> 16);
  beforeAll(async () => {
    data = await openGameData(await files());
  });

  it.each(["portal", "cell"] as const)("the %s file's header, directory and records", async (kind) => {
    const { records, entries, iteration, treeLevels, rootKeys, ...header } = expected.files[kind];
    const file = (await chooseFiles(await files()))[kind];
    expect(file.header).toMatchObject(header);
    expect([data.versions[kind], (await data.verify()).entries[kind]]).toEqual([iteration, entries]);
    const root = await file.node(file.header.root);
    const child = await file.node(root.children[0]);
    expect(root.entries.map(({ id }) => formatId(id))).toEqual(rootKeys);
    expect(child.children.length > 0 ? 3 : 2).toBe(treeLevels);
    for (const record of records) {
      const bytes = await file.read(await file.find(Number(record.id)));
      const sha256 = createHash("sha256").update(bytes).digest("hex");
      expect({ id: record.id, size: bytes.length, sha256 }).toEqual(record);
    }
  });

  it("every record reads to its last byte", async () => {
    expect(await data.verify()).toMatchObject({ failed: 0, problems: [] });
  });

  it("the region and the terrain", async () => {
    expect(data.region).toEqual(expected.region);
    for (const { id, hasInfo, heightIndices, terrainWords } of expected.landblocks)
      expect((await landblockOf(id)).terrain).toEqual({ hasInfo, heightIndices, words: terrainWords });
  });

  it("buildings and outdoor objects", async () => {
    for (const { id, cellCount, objects, buildings, restrictions } of expected.landblockInfos) {
      const { info } = await landblockOf(id);
      expect(info.cellCount).toBe(cellCount);
      expect([...info.objects, ...info.buildings].map(placed)).toEqual(
        [...objects, ...buildings].map(nearPlaced),
      );
      expect(info.buildings.map(({ portals }) => portals)).toEqual(buildings.map(({ portals }) => portals));
      expect(
        Object.fromEntries(info.restrictions.map(({ cell, guid }) => [formatId(cell), formatId(guid)])),
      ).toEqual(restrictions);
    }
  });

  it("indoor cells", async () => {
    for (const want of expected.cells) {
      const { cells, environments } = await landblockOf(want.id);
      const cell = cells.find(({ id }) => id === Number(want.id));
      const { vertexCount, drawingPolygons, physicsPolygons } = environments
        .get(cell.environment)
        .get(cell.structure);
      expect(cell).toMatchObject({
        flags: want.flags,
        environment: Number(want.environment),
        structure: want.structure,
        visibleCells: want.visibleCells,
        restriction: Number(want.restriction),
        portals: want.portals.map((portal) => ({ ...portal, polygon: portal.polygon.id })),
      });
      expect(frameOf(cell.pose)).toEqual(nearFrame(want.frame));
      expect(cell.objects.map(placed)).toEqual(want.objects.map(nearPlaced));
      expect([vertexCount, drawingPolygons.length, physicsPolygons.length]).toEqual([
        want.vertexCount,
        want.drawingPolygonCount,
        want.physicsPolygonCount,
      ]);
    }
  });

  it("models, setups and speeds", async () => {
    const { models, setups } = await data.objects(
      [...expected.gfxObjs, ...expected.setups].map(({ id }) => Number(id)),
    );
    for (const { id, degrade, physicsPolygonCount, ...counts } of expected.gfxObjs) {
      expect(models.get(Number(id))).toMatchObject({ ...counts, detailLevels: Number(degrade) });
      expect(models.get(Number(id)).physicsPolygons).toHaveLength(physicsPolygonCount);
    }
    for (const want of expected.setups) {
      const setup = setups.get(Number(want.id));
      const sizes = ({ flags, height, radius, stepUp, stepDown }) => [
        flags,
        height,
        radius,
        stepUp,
        stepDown,
      ];
      expect(sizes(setup)).toEqual(near(sizes(want)));
      expect([...setup.parts.map(({ model }) => model), setup.motionTable, setup.soundTable]).toEqual(
        [...want.parts, want.motionTable, want.soundTable].map(Number),
      );
      expect([...setup.placements.keys()].sort()).toEqual(want.placements);
      expect(setup.spheres.map(({ centre, radius }) => [...xyz(centre), radius])).toEqual(
        want.spheres.map(({ centre, radius }) => near([...centre, radius])),
      );
      expect(setup.cylinders.map(({ bottom, radius, height }) => [...xyz(bottom), radius, height])).toEqual(
        want.cylinders.map(({ bottom, radius, height }) => near([...bottom, radius, height])),
      );
    }
    for (const { id, walkSpeed, runSpeed, turnOmegaZ } of expected.motionTables)
      expect(Object.values(await data.speeds(Number(id)))).toEqual(near([walkSpeed, runSpeed, turnOmegaZ]));
  });
});
