import { mkdirSync, writeFileSync } from "node:fs";
import { fileBytes, recordsOf, storedRecord, valleyPlan } from "@dreamscope/fixtures/testing/game-data";
import { beforeAll, describe, expect, it } from "vitest";
import { dreamscope, scratchFolder } from "../testing/run";

const scratch = scratchFolder();
const [game, broken, log] = [scratch("game"), scratch("broken"), scratch("sunk.jsonl")];

beforeAll(() => {
  const { portal, cell } = recordsOf(valleyPlan());
  const cut = cell.map((each) =>
    each.id === 0x8c9a0102 ? storedRecord(each.id, each.bytes().subarray(0, 30)) : each,
  );
  for (const [folder, cells] of [
    [game, cell],
    [broken, cut],
  ] as const) {
    mkdirSync(folder);
    writeFileSync(`${folder}/client_portal.dat`, fileBytes("portal", portal));
    writeFileSync(`${folder}/client_cell_1.dat`, fileBytes("cell", cells));
  }
  const place = { cell: "0x8C9A0025", x: 109, y: 99, z: 19 };
  writeFileSync(log, `${JSON.stringify({ type: "position", frame: 0, guid: "0x50000002", place })}\n`);
});

describe("world", () => {
  it("gives a landblock's cells, and what is at a point", async () => {
    const env = { DREAMSCOPE_GAME_DATA: game };
    const { json } = await dreamscope(["world", "--landblock", "0x8C9A", "--at", "97,108,21", "--json"], {
      env,
    });
    expect(json().at).toMatchObject({
      ground: { z: 20, normal: [0, 0, 1], cell: "0x8C9A0025" },
      cells: ["0x8C9A0101"],
    });
    expect(json().cells[0]).toMatchObject({
      cell: "0x8C9A0100",
      polygons: { length: 4 },
      portals: [{ to: "0x8C9A0101" }, { to: null }],
    });
  });

  it("counts a bad record, and leaves only that out", async () => {
    const [verified, shown] = await Promise.all([
      dreamscope(["world", "--game-data", broken, "--verify"]),
      dreamscope(["world", "--game-data", broken, "--landblock", "8c9a0101"]),
    ]);
    expect(verified).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/record 0x8C9A0102: .*\n\d+ records read, 1 failed/),
    });
    expect(shown).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/Indoor cells +2/),
      stderr: expect.stringContaining("0x8C9A0102"),
    });
  });

  it("names a folder without the files", async () => {
    expect(await dreamscope(["world", "--game-data", scratch(), "--verify"])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("client_portal.dat and client_cell_1.dat are missing"),
    });
  });
});

describe("--game-data", () => {
  it("lets check see the ground", async () => {
    const { status, json } = await dreamscope(["check", log, "--game-data", game, "--json"]);
    expect([status, json().findings.map(({ check }) => check)]).toEqual([1, ["world/below-ground"]]);
  });

  it("lets probe take a centre in a cell's own frame", async () => {
    const { json } = await dreamscope([
      "probe",
      log,
      "--game-data",
      game,
      "--cell",
      "0x018C0100",
      "--at",
      "1,1,0.4",
      "--radius",
      "0.5",
      "--json",
    ]);
    expect(json().cells).toMatchObject([{ cell: "0x018C0100", world: [16, -9, 0.4], accepted: "0x0000" }]);
  });

  it("lets probe meet the doors of a frame", async () => {
    const run = scratch("valley.mcap");
    await dreamscope(["simulate", "valley", "--seconds", "1", "-o", run]);
    const probe = [
      "probe",
      run,
      "--at",
      "95.3,105,23",
      "--radius",
      "0.48",
      "--landblock",
      "0x8C9A",
      "--json",
    ];
    expect((await dreamscope(probe)).json()).not.toHaveProperty("entities");
    expect((await dreamscope([...probe, "--frame", "20"])).json().entities).toMatchObject([
      { entity: "0x7A9B4001#1", accepted: "0x0004", nearest: { gap: expect.closeTo(-0.085, 3) } },
    ]);
  });

  it("lets a link carry the polygons that its pinned probe needs", async () => {
    const probe = ["--probe", "109,98.2,21.2,0.48", "--pin", "0x01000006#1.nearest.gap"];
    const made = await dreamscope([
      "link",
      log,
      "--game-data",
      game,
      "--frame",
      "0",
      ...probe,
      "--embed",
      "--embed-polygons",
      "--json",
    ]);
    expect(made.json().pins).toEqual([{ path: "0x01000006#1.nearest.gap", value: expect.closeTo(-0.38) }]);
    const { status, json } = await dreamscope(["verify", made.json().link, "--json"], {
      env: { DREAMSCOPE_GAME_DATA: "" },
    });
    expect([status, json().links]).toMatchObject([0, [{ status: "embedded", pins: [{ status: "holds" }] }]]);
  });
});
