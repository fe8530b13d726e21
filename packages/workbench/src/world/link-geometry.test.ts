import { toFrame, toGuid, vec } from "@dreamscope/core";
import { DEFAULT_VIEW, decodeLink, encodeLink, type Link, takePin } from "@dreamscope/evidence";
import { openBuiltInWorld, simulate } from "@dreamscope/fixtures";
import { createWorldGeometry, describeOwner, solidsOf } from "@dreamscope/geometry";
import { createMemoryStore, openRecording } from "@dreamscope/recording";
import { describe, expect, it } from "vitest";
import { checkLink, makeLink, pinSourceOf } from "../links";
import { inBatches, recordEvents } from "../record";
import { geometryForLink, nameGameData } from "./link-geometry";

// The valley's events, as if a client had recorded them and its world were the game's.
const { manifest, events } = simulate("valley", { seconds: 8 });
const source = createMemoryStore();
await recordEvents(source, { ...manifest, world: undefined }, inBatches(events));
const recording = await openRecording(source);
const found = { recording, source, match: "same" } as const;
const data = await openBuiltInWorld("valley");
const geometry = createWorldGeometry([], data);

const frame = toFrame(239);
const pinned = (x: number, y: number, z: number, path: string) =>
  takePin(pinSourceOf(recording, geometry), {
    frame,
    path,
    subject: { kind: "probe", sphere: { centre: vec(x, y, z), radius: 0.48, landblock: 0x8c9a } },
  });
const pins = [
  await pinned(96, 110.6, 22, "0x01000002#1"),
  await pinned(96, 110.6, 22, "0x8C9A0101"),
  await pinned(121, 80, 18, "0x8C9A002C"),
];
const plain = await makeLink(
  found,
  {},
  { view: { ...DEFAULT_VIEW, frame, entity: toGuid(0x50000002) }, pins, notes: [] },
);
const sent = async (embedPolygons: boolean) =>
  decodeLink(encodeLink(await nameGameData(plain, recording, geometry, { embedPolygons }))).link;
const [named, embedded] = [await sent(false), await sent(true)];

describe("a link with probes on the game's data", () => {
  it("names the versions, holds polygons only by choice, and keeps the recording's id", () => {
    expect(named).toMatchObject({ gameData: { portal: 1, cell: 1 }, data: { id: recording.id }, pins });
    expect(named.polygons).toBeUndefined();
    expect(embedded.polygons?.length).toBeLessThan(900);
  });

  it("is verified with the files", async () => {
    for (const link of [named, embedded])
      expect((await checkLink(link, found, geometry)).status).toBe("verified");
  });

  it("without them, is checked on its own polygons or said to be unchecked", async () => {
    expect(await checkLink(embedded, found)).toMatchObject({
      status: "embedded",
      pins: Array(3).fill({ status: "holds" }),
    });
    expect(await checkLink(named, found)).toMatchObject({
      status: "missing",
      pins: [],
      message: expect.stringContaining(
        "(portal 1, cell 1) are not at hand, so 3 pinned probes are not checked",
      ),
    });
  });

  it("shows the wall by its subject to a reader without them", async () => {
    const shown = await (await geometryForLink(embedded, recording)).geometry.landblock(0x8c9a);
    expect(solidsOf(shown).map(describeOwner)).toContain("object 0x01000006#1");
  });

  it("fails on a changed pin, and on polygons that are not the game's", async () => {
    const changed: Link = { ...embedded, pins: [{ ...pins[0], path: "0x01000002#1.nearest.gap", value: 1 }] };
    expect((await checkLink(changed, found)).status).toBe("failed");
    const raised = {
      ...data,
      landblock: async (id: number) => ({
        ...(await data.landblock(id)),
        heightTable: data.region.heightTable.map((z) => z + 1),
      }),
    };
    expect(
      (await checkLink({ ...embedded, pins: [] }, found, createWorldGeometry([], raised))).message,
    ).toMatch(/polygons of terrain \w+ are not those/);
  });

  it("says so when the reader's files are of another version", async () => {
    const other = createWorldGeometry([], { ...data, versions: { portal: 2, cell: 1 } });
    expect((await checkLink(named, found, other)).message).toContain("those at hand are portal 2, cell 1");
    expect((await checkLink(embedded, found, other)).status).toBe("embedded");
  });
});
