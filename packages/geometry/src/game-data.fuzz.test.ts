import { InputError, toCellId } from "@dreamscope/core";
import { anyCut, anyDamage, damaged } from "@dreamscope/fixtures/testing/damage";
import {
  fileBytes,
  memoryFile,
  memoryFiles,
  recordsOf,
  storedRecord,
  valleyPlan,
} from "@dreamscope/fixtures/testing/game-data";
import { type FileSource, openGameData } from "@dreamscope/game-data";
import fc from "fast-check";
import { deflateSync, inflateSync } from "fflate";
import { expect, it } from "vitest";
import { cellsHolding } from "./containment";
import { packPolygons, unpackPolygons } from "./embedded-polygons";
import { triangleMesh } from "./mesh";
import { probeSphere } from "./probe";
import { solidsOf } from "./scene";
import { createWorldGeometry, sceneToProbe } from "./world-geometry";

const plan = valleyPlan();
const [HOME, DUNGEON] = [0x8c9a, 0x018c];
const records = recordsOf({
  ...plan,
  landblocks: plan.landblocks
    .filter(({ landblock }) => landblock === HOME || landblock === DUNGEON)
    .map((each) => ({ ...each, info: { ...each.info, objects: each.info.objects.slice(4, 10) } })),
});
const bytes = { portal: fileBytes("portal", records.portal, 5), cell: fileBytes("cell", records.cell, 5) };
const anyKind = fc.constantFrom("portal", "cell");
const sphere = { centre: { cell: toCellId(0x8c9a0001), x: 96, y: 108, z: 20.6 }, radius: 0.48 };

/** Does all that the product does with the files. Only opening them may fail. */
async function use(files: FileSource[]) {
  const data = await openGameData(files).catch(
    (error) => expect(error).toBeInstanceOf(InputError) && undefined,
  );
  if (!data) return undefined;
  const world = createWorldGeometry([], data);
  for (const id of [HOME, DUNGEON]) {
    const landblock = await world.landblock(id);
    expect(triangleMesh(solidsOf(landblock)).positions.some(Number.isNaN)).toBe(false);
    cellsHolding(landblock, sphere.centre);
  }
  probeSphere(await sceneToProbe(world, sphere), sphere);
  await world.shapeOf({ setup: 0x02000004, scale: 2 });
  return data.verify();
}

const withFile = (kind: "portal" | "cell", changed: Uint8Array) =>
  Object.entries({ ...bytes, [kind]: changed }).map(([name, each]) => memoryFile(name, each));

it("the sound files have no problem", async () => {
  expect(await use(memoryFiles(records))).toMatchObject({ failed: 0 });
});

it("a damaged file is refused or read in part", () =>
  fc.assert(
    fc.asyncProperty(
      anyKind.chain((kind) => fc.tuple(fc.constant(kind), anyDamage(bytes[kind].length))),
      async ([kind, edits]) => {
        // Kept at its length, or it would only ever be refused as cut off.
        const changed = new Uint8Array(bytes[kind].length);
        changed.set(damaged(bytes[kind], edits).subarray(0, changed.length));
        await use(withFile(kind, changed));
      },
    ),
  ));

it("a damaged record fails alone", () =>
  fc.assert(
    fc.asyncProperty(
      anyKind.chain((kind) =>
        fc
          .constantFrom(...records[kind])
          .chain((record) => fc.tuple(fc.constant(kind), fc.constant(record), anyDamage(record.size))),
      ),
      async ([kind, record, edits]) => {
        const changed = records[kind].map((each) =>
          each === record ? storedRecord(each.id, damaged(each.bytes(), edits)) : each,
        );
        const verification = await use(memoryFiles({ ...records, [kind]: changed }));
        if (record.id !== 0x13000000) expect(verification?.failed).toBeLessThanOrEqual(1);
      },
    ),
  ));

it("a cut file is refused", () =>
  fc.assert(
    fc.asyncProperty(anyCut(bytes.cell.length), async (end) => {
      await expect(openGameData(withFile("cell", bytes.cell.subarray(0, end)))).rejects.toThrow(InputError);
    }),
  ));

it("a link's damaged polygons are refused or read", async () => {
  const world = createWorldGeometry([], await openGameData(memoryFiles(records)));
  const json = inflateSync(await packPolygons(world, { places: [sphere.centre], probes: [], surfaces: [] }));
  fc.assert(
    fc.property(anyDamage(json.length), fc.boolean(), (edits, inside) => {
      try {
        triangleMesh(
          unpackPolygons(inside ? deflateSync(damaged(json, edits)) : damaged(deflateSync(json), edits)),
        );
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
      }
    }),
  );
});
