import { toFrame } from "@dreamscope/core";
import { describe, expect, it } from "vitest";
import type { PinSubject } from "./link/link";
import { checkPin, describeVerdict, type PinSource, takePin } from "./pins";
import { RUNNER } from "./testing/links";
import { CORPSE, street } from "./testing/street";

const sourceAt = async (pace?: number): Promise<PinSource> => ({
  recording: await street(pace),
  probe: async () => ({}),
});
const source = await sourceAt();
const runner: PinSubject = { kind: "entity", guid: RUNNER };
const pin = (path: string, subject = runner, event?: number) =>
  takePin(source, { frame: toFrame(30), event, subject, path });

describe("taking a pin", () => {
  it.each<[string, PinSubject, unknown, string?]>([
    ["queue.depth", runner, 1, "modelled"],
    ["queue.waypoints.0.x", runner, 0.48, "modelled"],
    ["body", runner, { cell: "0xA9B40001", x: 3, y: 7, z: 94.005 }, "recorded"],
    ["distance", runner, 3, "recorded"],
    ["worldPosition.x", runner, 0xa9 * 192 + 3, "recorded"],
    ["last.body.contact", runner, true, "recorded"],
    ["last.body.velocity", runner, null, undefined],
    ["last.route.arm", runner, null, undefined],
    ["leash.armed", runner, null, undefined],
    ["last.inventory.value", { kind: "item", guid: CORPSE }, 5, "recorded"],
    ["player", { kind: "world" }, "0x50000001", "recorded"],
  ])("reads %s", async (path, subject, value, provenance) => {
    const taken = await pin(path, subject);
    expect([taken.value, taken.provenance]).toEqual([value, provenance]);
  });

  it("reads between the events of a frame", async () => {
    expect([(await pin("body.x", runner, 1)).value, (await pin("body.x", runner, 2)).value]).toEqual([
      2.9, 3,
    ]);
  });

  it.each([
    "queue.dept",
    "constructor",
    "last.guid",
    "last.route.amr",
    "last.body.place.w",
    "last.transit.to",
    "",
  ])("refuses the path %j", async (path) => {
    await expect(pin(path)).rejects.toThrow(/0x5000000A has no value .* at frame 30/);
  });
});

describe("checking a pin", () => {
  it("holds on the same data, and not on data one float32 step away", async () => {
    const taken = await pin("body.x");
    expect((await checkPin(source, taken)).status).toBe("holds");
    const verdict = await checkPin(await sourceAt(0.100000008), taken);
    expect(describeVerdict(verdict)).toBe("body.x of 0x5000000A was pinned as 3, but is 3.0000002");
  });

  it("does not take unknown for zero, or a modelled value for a recorded one", async () => {
    expect((await checkPin(source, { ...(await pin("leash.offset")), value: 0 })).status).toBe("differs");
    expect((await checkPin(source, { ...(await pin("queue.depth")), provenance: "recorded" })).status).toBe(
      "differs",
    );
  });

  it("does not hold for a number so large that it reads as infinity", async () => {
    const verdict = await checkPin(source, { ...(await pin("body.x")), value: JSON.parse("1e999") });
    expect(verdict.status).toBe("differs");
  });

  it("puts a change down to a new importer only for a modelled value", async () => {
    const statusOf = async (path: string) =>
      (await checkPin(source, { ...(await pin(path)), value: 9 }, true)).status;
    expect([await statusOf("queue.depth"), await statusOf("body.x")]).toEqual(["remodelled", "differs"]);
  });

  it("does not hold past the end of the data", async () => {
    expect((await checkPin(source, { ...(await pin("queue.depth")), frame: toFrame(900) })).status).toBe(
      "absent",
    );
  });
});
