import { deflateSync } from "node:zlib";
import { joinBytes, ZERO } from "@dreamscope/core";
import {
  fileBytes,
  memoryFile,
  memoryFiles,
  RecordWriter,
  recordsOf,
  storedRecord,
  valleyPlan,
} from "@dreamscope/fixtures/testing/game-data";
import { describe, expect, it } from "vitest";
import { openGameData } from "./game-data";

const plan = valleyPlan();
const records = recordsOf(plan);
const bytes = { portal: fileBytes("portal", records.portal), cell: fileBytes("cell", records.cell, 3) };
const [portal, cell] = [
  memoryFile("client_portal.dat", bytes.portal),
  memoryFile("client_cell_1.dat", bytes.cell),
];
const [HOME, DUNGEON] = [0x8c9a, 0x018c];
const ROOT = 1024;

function withWords(original: Uint8Array, ...changes: [at: number, value: number][]) {
  const copy = Buffer.from(original);
  for (const [at, value] of changes) copy.writeUInt32LE(value, at);
  return copy;
}

/** The files, with one record's bytes changed. */
function replacing(kind: "portal" | "cell", id: number, change: (old: Uint8Array) => Uint8Array, more = {}) {
  const changed = records[kind].map((each) =>
    each.id === id ? { ...storedRecord(id, change(each.bytes())), ...more } : each,
  );
  return openGameData(memoryFiles({ ...records, [kind]: changed }));
}

describe("reading", () => {
  it("gives back what was written, through a directory of three levels", async () => {
    const data = await openGameData([cell, portal]);
    for (const each of plan.landblocks)
      expect(await data.landblock(each.landblock)).toMatchObject({ ...each, problems: [] });
    const { environments, models } = await data.landblock(DUNGEON);
    expect(environments.get(0x0d000002)?.get(0)?.physicsPolygons).toEqual(
      plan.environments.get(0x0d000002)?.get(0)?.physicsPolygons,
    );
    for (const [id, model] of models)
      expect(model.physicsPolygons).toEqual(plan.models.get(id)?.physicsPolygons);
    expect(await data.verify()).toMatchObject({ entries: { cell: records.cell.length }, failed: 0 });
    expect(await data.landblock(0xa9b4)).toMatchObject({ terrain: undefined, cells: [], problems: [] });
  });

  it("reads a few pages of a large file, and none twice", async () => {
    const filler = Array.from({ length: 20_000 }, (_, index) =>
      storedRecord(0x20000100 + index, new Uint8Array(8)),
    );
    const large = memoryFile("cell", fileBytes("cell", [...filler, ...records.cell]));
    const offsets: number[] = [];
    const counting = {
      ...large,
      read: (offset: number, length: number) => offsets.push(offset) && large.read(offset, length),
    };
    const data = await openGameData([portal, counting]);
    await Promise.all([data.landblock(HOME), data.landblock(HOME)]);
    expect(offsets.length).toBeLessThan(12);
    expect(new Set(offsets.slice(1)).size).toBe(offsets.length - 1);
  });

  it("reads a compressed record, and refuses one that lies about its length", async () => {
    const compressing = (extra: number) => (old: Uint8Array) =>
      joinBytes([new RecordWriter().u32(old.length + extra).bytes(), deflateSync(old)]);
    const read = async (extra: number) =>
      (await replacing("cell", 0x8c9affff, compressing(extra), { compressed: true })).landblock(HOME);
    expect((await read(0)).terrain?.heightIndices).toHaveLength(81);
    for (const extra of [-4, 4])
      expect((await read(extra)).problems).toEqual([expect.stringContaining("bytes that it claims")]);
  });

  it("reads a count in four bytes, and every kind of node", async () => {
    const out = new RecordWriter()
      .u32(0x01000001, 1)
      .shortCount(20_000)
      .zeros(80_000)
      .u32(1, 0)
      .shortCount(0);
    out.u32(0x42706e4e).zeros(16).u32(0x42504f4c).zeros(32).vector(ZERO).f32(7).vector(ZERO);
    const { models, problems } = await (await replacing("portal", 0x01000001, () => out.bytes())).objects([
      0x01000001,
    ]);
    expect([problems, models.get(0x01000001)?.bounds?.radius]).toEqual([[], 7]);
  });

  it("tries again after a read has failed", async () => {
    let fails = false;
    const flaky = {
      ...portal,
      read: (at: number, length: number) =>
        fails ? Promise.reject(new Error("unplugged")) : portal.read(at, length),
    };
    const data = await openGameData([flaky, cell]);
    fails = true;
    await expect(data.landblock(HOME)).rejects.toThrow("unplugged");
    fails = false;
    expect((await data.landblock(HOME)).problems).toEqual([]);
  });
});

describe("choosing the files", () => {
  const highres = memoryFile("client_highres.dat", withWords(bytes.portal, [0x150, 0x69466948]));
  const language = memoryFile("client_local_English.dat", withWords(bytes.portal, [0x14c, 3]));
  const old = memoryFile("portal.dat", withWords(new Uint8Array(2048), [0x12c, 0x5442]));
  const program = memoryFile("acclient.exe", new Uint8Array(2048));

  it("goes by content, and by the usual name between two copies", async () => {
    const files = [
      program,
      highres,
      language,
      { ...portal, name: "backup.dat" },
      { ...portal, name: "Client_Portal.DAT" },
      { ...cell, name: "x" },
    ];
    const { sources } = await openGameData(files);
    expect([sources.portal.name, sources.cell.name]).toEqual(["Client_Portal.DAT", "x"]);
  });

  it.each([
    ["ac: client_portal.dat and client_cell_1.dat are missing", []],
    ["client_cell_1.dat is missing, and both files are needed", [portal]],
    ["client_highres.dat holds only high-resolution textures", [highres, cell]],
    ["client_local_English.dat is a language file", [language, cell]],
    ["portal.dat is from before mid-2005", [old, cell]],
    ["acclient.exe is not one of the game's data files", [program, cell]],
    ["client_portal.dat has only 0 bytes", [memoryFile("client_portal.dat", new Uint8Array()), cell]],
    ["client_portal.dat is the cell file", [{ ...cell, name: "client_portal.dat" }]],
    ["more than one cell file (a, b)", [portal, { ...cell, name: "a" }, { ...cell, name: "b" }]],
    [
      "cut.dat: this copy is cut off: it has 5,000 bytes",
      [portal, memoryFile("cut.dat", bytes.cell.subarray(0, 5000))],
    ],
    ["it gives a block size of 4 bytes", [portal, memoryFile("c", withWords(bytes.cell, [0x144, 4]))]],
    [
      "c, directory node at byte 1024: its chain of blocks loops back",
      [portal, memoryFile("c", withWords(bytes.cell, [ROOT + 256, ROOT]))],
    ],
    ["meets a free one", [portal, memoryFile("c", withWords(bytes.cell, [ROOT, 0x80000500]))]],
    ["leaves the file", [portal, memoryFile("c", withWords(bytes.cell, [ROOT, 0x7000000]))]],
    ["ends after 252 of 1716 bytes", [portal, memoryFile("c", withWords(bytes.cell, [ROOT, 0]))]],
    ["it claims 999 entries", [portal, memoryFile("c", withWords(bytes.cell, [ROOT + 4 + 248, 999]))]],
  ])("says: %s", async (message, files) => {
    await expect(openGameData(files, "ac")).rejects.toThrow(message);
  });
});

describe("a bad record costs only itself, and is listed", () => {
  it.each([
    ["it gives its id as 0x00000007", (old) => withWords(old, [0, 7])],
    ["it claims 4000000000 objects", (old) => withWords(old, [old.length - 4 - 4 * 32, 4e9])],
    ["with 3 more left over", (old) => joinBytes([old, new Uint8Array(3)])],
    ["it ends at byte 30", (old) => old.subarray(0, 30)],
    ["has no structure 99", (old) => withWords(old, [16, 0x00630002])],
  ])("a cell of which %s", async (message, change) => {
    const { cells, problems } = await (await replacing("cell", 0x018c0104, change)).landblock(DUNGEON);
    expect(problems).toEqual([
      expect.stringMatching(new RegExp(`^client_cell_1.dat, record 0x018C0104: .*${message}`)),
    ]);
    expect(cells).toHaveLength(13);
  });

  it("a model, which verify counts too", async () => {
    const data = await replacing("portal", 0x01000001, (old) => withWords(old, [13, 1e9]));
    const { models, cells, problems } = await data.landblock(HOME);
    expect([models.has(0x01000001), models.has(0x01000002), cells.length]).toEqual([false, true, 3]);
    expect(problems).toEqual([expect.stringContaining("record 0x01000001: it claims 1000000000 vertices")]);
    expect(await data.verify()).toMatchObject({ failed: 1, problems });
  });

  it("a wild count of cells", async () => {
    const { cells, problems } = await (
      await replacing("cell", 0x018cfffe, (old) => withWords(old, [4, 4e9]))
    ).landblock(DUNGEON);
    expect(cells).toHaveLength(14);
    expect(problems).toEqual([
      expect.stringContaining("counts 4000000000 indoor cells, and the file holds 14"),
    ]);
  });

  it("a branch of the directory that loops", async () => {
    const data = await openGameData([portal, memoryFile("c", withWords(bytes.cell, [ROOT + 4, ROOT]))]);
    const loop = [expect.stringContaining("the directory loops back")];
    expect((await data.landblock(DUNGEON)).problems).toEqual(loop);
    expect((await data.verify()).problems).toEqual(loop);
    expect((await data.landblock(0x8e9c)).terrain).toBeDefined();
  });
});
