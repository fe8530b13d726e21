import { type CellId, type Draft, type Place, toCellId, toGuid, type WorldEvent } from "@dreamscope/core";
import { openBuiltInWorld, simulate } from "@dreamscope/fixtures";
import { CELLAR, houseGeometry, inHouse, ROOM } from "@dreamscope/fixtures/testing/house";
import { createWorldGeometry } from "@dreamscope/geometry";
import { describe, expect, it } from "vitest";
import { at, checkEvents } from "../../testing/check-events";
import { createCheckRun } from "../check-run";
import type { CheckReport } from "../report";
import { WORLD_CHECKS } from "./index";
import { LoadedLandblocks } from "./loaded-landblocks";

const valley = createWorldGeometry([], await openBuiltInWorld("valley"));
const guid = toGuid(0x50000002);

async function checkInValley(events: WorldEvent[]) {
  const landblocks = new LoadedLandblocks([], valley);
  await landblocks.loadFor(events);
  const run = createCheckRun({ checks: WORLD_CHECKS, landblocks });
  run.push(events);
  return run.finish();
}

const found = ({ findings }: CheckReport) => [...new Set(findings.map(({ check }) => check))];
const statuses = ({ checks }: CheckReport) => checks.map(({ status }) => status);
const position = (place: Place, more = {}): Draft => ({
  type: "position",
  guid,
  place,
  cause: "update",
  gate: "Apply",
  ...more,
});
const body = (place: Place, more = {}): Draft => ({ type: "body", guid, place, cause: "tick", ...more });
const place = (cell: number, x: number, y: number, z: number): Place => ({ cell: toCellId(cell), x, y, z });

describe("in the valley", () => {
  it("all four pass, also on a rough network", async () => {
    for (const options of [{}, { seed: 7, network: { jitter: 0.1, loss: 0.1 } }])
      expect(statuses(await checkInValley([...simulate("valley", options).events]))).toEqual(
        Array(4).fill("passed"),
      );
  });

  it("none is checked without the world", () => {
    const report = checkEvents(simulate("valley", { seconds: 2 }).events, { checks: WORLD_CHECKS });
    expect(statuses(report)).toEqual(Array(4).fill("not-checked"));
    expect(report.checks[0]?.lacks).toContain("add the game's data or cell dumps");
  });

  it.each([
    ["world/below-ground", 8, "Ewe"],
    ["world/outside-cells", 26, "Lurker"],
    ["world/wrong-cell", 30, "Sentry"],
    ["world/through-wall", 9, "Gardener"],
  ])("the fault %s is found, and by no other of the four", async (fault, seconds, name) => {
    const report = await checkInValley([...simulate("valley", { fault, seconds }).events]);
    expect(found(report)).toEqual([fault]);
    expect(report.findings[0]?.name).toBe(name);
  });

  it.each([
    ["on the meadow", place(0x8c9a0025, 110, 104, 20.005), []],
    ["under the meadow", place(0x8c9a0025, 110, 104, 19.5), ["world/below-ground"]],
    ["wading 0.9 m deep", place(0x8c9a002b, 130, 60, 16.1), []],
    ["under the lake's bed", place(0x8c9a002b, 130, 60, 15.7), ["world/below-ground"]],
    ["in the hall, named outdoors", place(0x8c9a0025, 97, 108, 20.2), ["world/wrong-cell"]],
    ["in the doorway, named outdoors", place(0x8c9a0025, 96, 104.2, 20.2), []],
    ["on the meadow, named in the hall", place(0x8c9a0101, 110, 104, 20.005), ["world/wrong-cell"]],
    ["under the hall", place(0x8c9a0101, 97, 108, 17), ["world/below-ground"]],
    ["just through an arch", place(0x018c0100, 20.3, -10, 0), []],
    ["well through an arch", place(0x018c0100, 23, -10, 0), ["world/wrong-cell"]],
    ["in the rock", place(0x018c0100, 27, -25, 0), ["world/outside-cells"]],
    ["in the rock, named outdoors", place(0x018c0001, 3, 3, 0), ["world/outside-cells"]],
  ])("a position %s", async (_, where, checks) => {
    expect(found(await checkInValley(at(0, position(where))))).toEqual(checks);
  });

  it("judges no modelled body, item, unknown create or landblock that the files lack", async () => {
    const sunk = place(0x8c9a0025, 110, 104, 10);
    for (const events of [
      at(0, { ...body(sunk), provenance: "modelled" }),
      at(0, { type: "identity", guid, kind: "item" }, position(sunk)),
      at(0, position(sunk, { guid: toGuid(0x80000001), cause: "create" })),
      at(0, position(place(0xa9b40025, 110, 104, -50))),
    ])
      expect(statuses(await checkInValley(events))).toEqual(Array(4).fill("not-checked"));
  });

  describe("a body and its server position", () => {
    const [south, north] = [97, 99].map((y) => place(0x8c9a0025, 109, y, 20)) as [Place, Place];
    const still = { velocity: { x: 0, y: 0, z: 0 } };
    const later = at(60, { type: "marker", kind: "note", label: "" });

    it("are a finding when a wall stays between them", async () => {
      const { findings } = await checkInValley([...at(0, position(north), body(south, still)), ...later]);
      expect(findings).toMatchObject([
        { check: "world/through-wall", frame: 0, message: expect.stringContaining("for 2.0 s") },
      ]);
    });

    it("are none when the server comes round, or the body is not known to have stayed", async () => {
      const start = at(0, position(north), body(south, still));
      expect(found(await checkInValley([...start, ...at(10, position(south)), ...later]))).toEqual([]);
      expect(found(await checkInValley([...at(0, position(north), body(south)), ...later]))).toEqual([]);
    });
  });
});

describe("with dumps alone", () => {
  const check = (cells: CellId[], events: WorldEvent[]) => {
    const dumps = houseGeometry().filter((each) => each.type === "cell" && cells.includes(each.cell));
    return checkEvents([...at(0, ...dumps), ...events], { checks: WORLD_CHECKS });
  };
  const walk = (places: Place[], framesApart = 1) =>
    places.flatMap((each, step) => at(step * framesApart, body(each)));
  const west = (cell: CellId, ...xs: number[]) => xs.map((x) => inHouse(x, 0, 0, cell));

  it("a body that stays in its room passes", () => {
    expect(statuses(check([ROOM], walk(west(ROOM, -1, -1.5, -2, -2.5))))).toEqual(Array(4).fill("passed"));
  });

  it("one that leaves through a wall is a finding, whatever cell it then names", () => {
    expect(found(check([ROOM], walk(west(ROOM, -2.5, -2.9, -3.3))))).toEqual([
      "world/outside-cells",
      "world/through-wall",
    ]);
    const outdoors = toCellId(0x7f7f0012);
    expect(found(check([ROOM], walk([...west(ROOM, -2.5), ...west(outdoors, -3.3)])))).toEqual([
      "world/through-wall",
    ]);
  });

  it("a long step through a wall counts only if there was no time to take an opening", () => {
    const path = [...west(ROOM, -2), ...west(toCellId(0x7f7f0012), -5)];
    expect(found(check([ROOM], walk(path, 6)))).toEqual(["world/through-wall"]);
    expect(found(check([ROOM], walk(path, 60)))).toEqual([]);
  });

  it("tells the wrong cell from under the floor and from beyond an opening", () => {
    const at1 = (cells: CellId[], where: Place) => check(cells, at(1, position(where))).findings[0];
    expect(at1([ROOM, CELLAR], inHouse(0, 0, -2.4, ROOM))).toMatchObject({
      check: "world/wrong-cell",
      message: expect.stringContaining("in 0x7F7F0102"),
    });
    expect(at1([ROOM], inHouse(0, 0, -2.4, ROOM))?.check).toBe("world/below-ground");
    expect(at1([ROOM], inHouse(3, 0.5, -1.2, ROOM))?.message).toContain("where no cell is loaded");
  });

  it("says nothing of a cell that has no dump", () => {
    expect(statuses(check([ROOM], walk(west(CELLAR, -2.5, -3.3))))).toEqual(Array(4).fill("not-checked"));
  });

  it("finds nothing in the sound climb out of the cellar", () => {
    expect(statuses(checkEvents(simulate("cellar").events, { checks: WORLD_CHECKS }))).toEqual(
      Array(4).fill("passed"),
    );
  });
});
