import { type Draft, toGuid, vec } from "@dreamscope/core";
import { simulate } from "@dreamscope/fixtures";
import { inHouse } from "@dreamscope/fixtures/testing/house";
import { describe, expect, it } from "vitest";
import { at, runCheck } from "../../testing/check-events";
import { stuck } from "./stuck";

const guid = toGuid(0x50000001);

/** Sixty ticks along the house's y: where the body is after each, as [y, z], and what each asks for. */
function resolves(after: (tick: number) => [number, number], asks: (tick: number) => number = () => 0.1) {
  return Array.from({ length: 60 }, (_, tick) => {
    const [y, z] = after(tick);
    const resolve: Draft = {
      type: "resolve",
      guid,
      from: inHouse(0, y, z),
      wanted: inHouse(0, y + asks(tick), z),
      to: inHouse(0, ...after(tick + 1)),
    };
    return at(tick, resolve);
  }).flat();
}

describe("symptom/stuck", () => {
  it("passes the climb out of the cellar, which ends on the floor above", () => {
    const events = [...simulate("cellar").events];
    expect(events.findLast((event) => event.type === "body")?.place.z).toBeCloseTo(20, 3);
    expect(runCheck(stuck, events)).toMatchObject({ status: "passed" });
  });

  it("names the first blocked frame of the run that sticks, once, and the polygon in the way", () => {
    const events = [...simulate("cellar-stuck").events];
    const blocked = events.find((event) => event.type === "resolve" && event.collisionNormal);
    expect(runCheck(stuck, events).findings).toMatchObject([
      {
        frame: blocked?.frame,
        guid,
        count: 1,
        message: expect.stringContaining("polygon 0x0000 of object 0x01000002: the head sphere"),
      },
    ]);
  });

  it("finds a body that climbs and slides back", () => {
    const { findings } = runCheck(
      stuck,
      resolves((tick) => [(tick % 4) * 0.1, (tick % 4) * 0.1]),
    );
    expect(findings).toMatchObject([
      { message: expect.stringContaining("swinging between z 20.00 and 20.30") },
    ]);
  });

  it.each([
    ["slides slowly along a wall", resolves((tick) => [tick * 0.03, 0])],
    ["bumps into something and gets past", resolves((tick) => [Math.max(0, tick - 20) * 0.1, 0])],
    [
      "asks to and fro",
      resolves(
        () => [0, 0],
        (tick) => (tick % 2 ? 0.1 : -0.1),
      ),
    ],
  ])("passes a body that %s", (_, events) => {
    expect(runCheck(stuck, events).status).toBe("passed");
  });

  it("has nothing to judge in a body that asks for nothing", () => {
    expect(
      runCheck(
        stuck,
        resolves(
          () => [0, 0],
          () => 0,
        ),
      ).status,
    ).toBe("not-checked");
  });

  it("judges a client's steps where it records no resolves", () => {
    const step: Draft = { type: "step", guid, wanted: vec(0.1, 0, 0), braked: vec(0.1, 0, 0) };
    const events = Array.from({ length: 40 }, (_, frame) =>
      at(frame, step, { type: "body", guid, place: inHouse(0, 0, 0), cause: "tick" }),
    );
    expect(runCheck(stuck, events.flat()).findings).toMatchObject([{ frame: 1 }]);
  });
});
