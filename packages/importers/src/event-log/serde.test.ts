import { describe, expect, it } from "vitest";
import { importText } from "../testing/import-text";

const CELL = 0xa9b40001;
const PLACE = { cell: CELL, x: 1, y: 2, z: 3 };
const BODY = { guid: 7, place: PLACE };

async function read(line: object) {
  const { events, manifest } = await importText(`${JSON.stringify(line)}\n`);
  return { event: events[0], warnings: manifest.warnings, assumptions: manifest.assumptions };
}

const body = (members: object) => read({ type: "body", frame: 4, ...BODY, ...members });

describe("an event as serde writes it", () => {
  it.each([
    ["internally", { type: "Body", frame: 4, ...BODY }],
    ["externally", { Body: { frame: 4, ...BODY } }],
    ["externally, beside its frame", { frame: 4, body: BODY }],
    ["adjacently", { type: "Body", data: { frame: 4, ...BODY } }],
    ["internally, in a wrapper", { frame: 4, event: { type: "Body", ...BODY } }],
    ["externally, in a wrapper", { frame: 4, event: { Body: BODY } }],
  ])("may be tagged %s", async (_, line) => {
    expect(await read(line)).toMatchObject({ event: { type: "body", frame: 4, ...BODY }, warnings: [] });
  });

  it.each([
    { place: { cell_id: CELL, origin: { x: 1, y: 2, z: 3 } } },
    { place: { cell_id: CELL, origin: [1, 2, 3] } },
    { place: { cell_id: CELL, x: 1, y: 2, z: 3 } },
    { place: { cell: CELL, position: [1, 2, 3] } },
    { place: { obj_cell_id: CELL, frame: { origin: [1, 2, 3] } } },
    { place: [CELL, [1, 2, 3]] },
    { place: [CELL, 1, 2, 3] },
  ])("has its place read from %j", async ({ place }) => {
    expect((await body({ place })).event).toHaveProperty("place", PLACE);
  });

  it("has vectors and places read wherever they stand", async () => {
    expect((await body({ velocity: [1, -2, 0.5] })).event).toHaveProperty("velocity", {
      x: 1,
      y: -2,
      z: 0.5,
    });
    const waypoints = [{ cell_id: CELL, origin: [1, 2, 3] }];
    const { event } = await read({ type: "queue", frame: 0, guid: 7, depth: 1, waypoints });
    expect(event).toHaveProperty("waypoints", [PLACE]);
  });

  it("has a quaternion read in glam's order, and the report says so", async () => {
    const orientation = [0, 0.25, 0.5, 0.75];
    const place = { obj_cell_id: CELL, frame: { origin: [1, 2, 3], orientation } };
    for (const members of [{ rotation: orientation }, { orientation }, { place }]) {
      const { event, assumptions } = await body(members);
      expect(event).toHaveProperty("rotation", { x: 0, y: 0.25, z: 0.5, w: 0.75 });
      expect(assumptions).toEqual([expect.stringContaining("x, y, z, w")]);
    }
    expect((await body({})).assumptions).toEqual([]);
  });

  it("has a null coordinate read as not finite, and any other null as unknown", async () => {
    const { event } = await body({ place: { ...PLACE, x: null }, velocity: [0, null, 0], contact: null });
    expect(event).toMatchObject({ place: { x: Number.NaN, y: 2 }, velocity: { y: Number.NaN } });
    expect(event).not.toHaveProperty("contact");
    const route = await read({ type: "route", frame: 0, guid: 7, player_distance: null });
    expect(route.event).toMatchObject({ type: "route" });
    expect(route.event).not.toHaveProperty("playerDistance");
  });

  it.each([
    ["NearInterpolate", "SteadyStateInterpolate"],
    ["far_snap", "FarSnapPlacement"],
    ["Teleport", "TeleportPlacement"],
    [{ FarSnap: { distance: 120 } }, "FarSnapPlacement"],
  ])("has the route %j read as an arm", async (written, arm) => {
    expect((await read({ type: "route", frame: 0, guid: 7, arm: written })).event).toMatchObject({ arm });
  });

  it("has a Duration read as seconds", async () => {
    expect((await body({ time: { secs: 2, nanos: 250_000_000 } })).event?.time).toBe(2.25);
  });

  it.each([
    [{ place: [1, 2, 3] }, "place:"],
    [{ place: { origin: [1, 2, 3] } }, "place.cell:"],
    [{ place: { ...PLACE, cell: null } }, "place.cell:"],
    [{ velocity: [1, 2] }, "velocity:"],
  ])("is skipped and named if it has %j", async (members, field) => {
    expect(await body(members)).toMatchObject({
      event: undefined,
      warnings: [expect.stringContaining(field)],
    });
  });
});
