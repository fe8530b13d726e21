import { type Manifest, toFrame, toGuid, type WorldEvent } from "@dreamscope/core";
import { openRecording, writeRecording } from "@dreamscope/recording";
import { expect, test } from "vitest";
import type { Run } from "../../worker/runs";
import { inventoryMarks } from "../timeline/service";
import { plotsCsv } from "./plots-csv";
import { logKeys, logSeries } from "./service";

const guid = toGuid(0x80000001);
const event = (frame: number, fields: object) =>
  ({ frame: toFrame(frame), provenance: "recorded", ...fields }) as WorldEvent;
const line = (frame: number, value: unknown, fields = {}) =>
  event(frame, {
    type: "log",
    tag: "step",
    known: true,
    text: "",
    fields: [{ key: "dz", value }],
    ...fields,
  });
/** Hard to compress, so that the events make up most of the file. */
const depthAt = (frame: number) => Math.floor(Math.abs(Math.sin(frame * frame)) * 1e6);
const depth = (frame: number) => event(frame, { type: "queue", guid, depth: depthAt(frame) });

async function runOf(events: WorldEvent[], spoil = (_: Uint8Array) => {}, chunkEvents = 4096) {
  const frames = (events.at(-1)?.frame ?? 0) + 1;
  const lists = { sources: [], assumptions: [], warnings: [] };
  const manifest: Manifest = {
    title: "",
    frameRate: null,
    frames,
    durationSeconds: null,
    options: {},
    ...lists,
  };
  const bytes = await writeRecording(events, manifest, { chunkEvents, keyframeEvents: chunkEvents });
  spoil(bytes);
  return { recording: await openRecording(bytes), signal: new AbortController().signal } as Run;
}

const rowsOf = async (csv: Promise<Blob>) => (await (await csv).text()).trimEnd().split("\n").slice(1);
const DZ = { tag: "step", key: "dz" };

test("a log's numbers keep their spikes and their n/a, and leave out other entities' lines", async () => {
  const run = await runOf([
    line(0, 1),
    line(0, -9),
    line(1, 99, { guid: 7 }),
    line(2, null),
    line(3, [4, 5]),
  ]);
  const range = { from: 0, to: 3 };
  const curve = await logSeries(run, { ...DZ, guid }, range, 100, false);
  expect([curve.frames, curve.min, curve.max].map((each) => [...each])).toEqual([
    [0, 2],
    [-9, Number.NaN],
    [1, Number.NaN],
  ]);
  expect((await logSeries(run, DZ, range, 1, false)).max[0]).toBe(99);
  expect((await logKeys(run, range)).keys.map(({ key }) => key)).toEqual(["dz", "dz[0]", "dz[1]"]);
  const rows = await rowsOf(plotsCsv(run, [{ heading: "dz", source: DZ, guid }], range));
  expect(rows).toEqual(["0,,1,recorded", "0,,-9,recorded", "2,,,"]);
});

test("events without a summary are not read unasked when they are spread over a long recording", async () => {
  const item = { type: "move", guid, action: "drop", stage: "refused" };
  const events = Array.from({ length: 420_000 }, (_, frame) =>
    frame % 1000 === 0 ? line(frame, frame) : frame % 1000 === 1 ? event(frame, item) : depth(frame),
  );
  const run = await runOf(events);
  const [whole, part] = [
    { from: 0, to: 419_999 },
    { from: 0, to: 1999 },
  ];
  expect(await logSeries(run, DZ, whole, 1, false)).toMatchObject({ unread: 420_000, max: { length: 0 } });
  expect((await logSeries(run, DZ, whole, 1, true)).max[0]).toBe(419_000);
  expect(await logKeys(run, whole)).toEqual({ keys: [DZ], complete: false });
  expect((await inventoryMarks(run, whole))[0]?.text).toContain("zoom in");
  expect((await inventoryMarks(run, part)).map(({ frame, tone }) => [frame, tone])).toEqual([
    [1, "bad"],
    [1001, "bad"],
  ]);
});

test("an export leaves a damaged stretch empty, and is right again after it", async () => {
  const events = Array.from({ length: 20_000 }, (_, frame) => depth(frame));
  const spoil = (bytes: Uint8Array) => void bytes.fill(0x55, bytes.length * 0.4, bytes.length * 0.4 + 8);
  const run = await runOf(events, spoil, 2000);
  expect(run.recording.gaps).toEqual([]);
  const rows = await rowsOf(
    plotsCsv(run, [{ heading: "", source: "queue.depth", guid }], { from: 0, to: 19_999 }),
  );
  const [{ from, to }] = run.recording.gaps;
  const trueRows = events.map(({ frame }) => `${frame},,${depthAt(frame)},recorded`);
  expect(rows).toEqual([...trueRows.slice(0, from), `${from},,,`, ...trueRows.slice(to + 1)]);
});

test("an export does not fill the frames between two events that lie far apart", async () => {
  const run = await runOf([depth(0), depth(1_000_000_000)]);
  const csv = plotsCsv(run, [{ heading: "", source: "queue.depth", guid }], { from: 0, to: 1_000_000_000 });
  expect(await rowsOf(csv)).toHaveLength(2);
});
