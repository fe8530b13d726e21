import { type Draft, toGuid } from "@dreamscope/core";
import { simulate } from "@dreamscope/fixtures";
import { houseGeometry, inHouse, ROOM } from "@dreamscope/fixtures/testing/house";
import { describe, expect, it } from "vitest";
import { at, runCheck } from "../../testing/check-events";
import { fellThrough } from "./fell-through";

const guid = toGuid(0x80000001);
const bodyAt = (x: number, z: number, contact = false): Draft => ({
  type: "body",
  guid,
  place: inHouse(x, 0, z, ROOM),
  cause: "tick",
  contact,
});
const packet = (grounded: boolean): Draft => ({
  type: "position",
  guid,
  place: inHouse(0, 0, 0),
  cause: "update",
  gate: "Apply",
  grounded,
});
const run = (first: Draft[], bodies: Draft[]) =>
  runCheck(fellThrough, [...at(0, ...first), ...bodies.flatMap((body, index) => at(index + 1, body))]);

describe("symptom/fell-through", () => {
  it("names the floor that a faulty client loses, at the frame where the feet pass it", () => {
    const events = [...simulate("cellar", { fault: "symptom/fell-through" }).events];
    const upstairs = events.findLast((event) => event.type === "body" && event.place.z >= 19.9);
    expect(runCheck(fellThrough, simulate("cellar").events).status).toBe("passed");
    expect(runCheck(fellThrough, events).findings).toMatchObject([
      {
        frame: (upstairs?.frame ?? 0) + 1,
        message: expect.stringContaining("polygon 0x0000 of cell 0x7F7F0100"),
      },
    ]);
  });

  it("finds a body that sinks by a centimetre a tick, but not one that drops down the stairwell", () => {
    const sinking = (x: number) => Array.from({ length: 30 }, (_, tick) => bodyAt(x, -0.01 * tick));
    expect(run(houseGeometry(), sinking(0)).findings).toMatchObject([{ count: 1 }]);
    expect(run(houseGeometry(), sinking(2.2)).status).toBe("passed");
  });

  it("does not draw a line through the floor between samples far apart", () => {
    expect(run(houseGeometry(), [bodyAt(-2, 0), bodyAt(2, -2)]).findings).toEqual([]);
  });

  it("goes by the server's height where there is no geometry, unless the body is on ground or really falling", () => {
    const fall = (contact: boolean) => [0, -6, -12, -18].map((z) => bodyAt(0, z, contact));
    expect(run([packet(true)], fall(false)).findings).toMatchObject([
      { frame: 3, count: 1, message: expect.stringContaining("12.000 m below") },
    ]);
    expect([run([packet(true)], fall(true)).status, run([packet(false)], fall(false)).status]).toEqual([
      "passed",
      "passed",
    ]);
  });
});
