import { toFrame, toGuid } from "@dreamscope/core";
import { DEFAULT_VIEW, decodeLink, encodeLink, takePin, unpackSlice } from "@dreamscope/evidence";
import { bytesSource, createMemoryStore, openRecording } from "@dreamscope/recording";
import { describe, expect, it } from "vitest";
import { openableFrom, openInputs } from "../open-inputs";
import { unknownLinesOf } from "../shareable";
import { embedSlice } from "./embed";
import { makeLink } from "./make-link";
import { pinSourceOf } from "./pin-source";
import { isWholeRecording, linkToRange, saveRange } from "./save-range";
import { createVerifier } from "./verify-link";

const guid = toGuid(0x5000000a);
const fileOf = (name: string, events: object[]) =>
  openableFrom(bytesSource(Buffer.from(events.map((event) => `${JSON.stringify(event)}\n`).join("")), name));
const queues = (count: number) =>
  Array.from({ length: count }, (_, frame) => ({
    type: "queue",
    frame,
    time: frame / 30,
    guid,
    depth: frame,
  }));

const comment = { type: "marker", frame: 399, time: 13.3, kind: "comment", label: "password hunter2" };
const files = [
  await fileOf("rowan-main.jsonl", [...queues(400), comment]),
  await fileOf("rowan-alt.jsonl", queues(1)),
];
const options = { client: "openac", player: guid, offsets: { "rowan-alt.jsonl": 1 } } as const;
const opened = await openInputs(files, { options });
const { recording } = opened;
const pinAt = (frame: number) =>
  takePin(pinSourceOf(recording), {
    frame: toFrame(frame),
    subject: { kind: "entity", guid },
    path: "queue.depth",
  });
const link = await makeLink(
  opened,
  {},
  {
    view: { ...DEFAULT_VIEW, frame: toFrame(390), event: 1, entity: guid },
    pins: [await pinAt(150), await pinAt(390)],
    notes: [150, 300].map((frame) => ({ id: `n${frame}`, text: "Here", range: { from: frame, to: frame } })),
  },
);
const verify = async (shared, among = files) =>
  (await createVerifier({ files: among })(encodeLink(shared))).status;

async function saved(range, settings = {}) {
  const store = createMemoryStore();
  await saveRange(store, recording, range, settings);
  return openRecording(store);
}

it("a link carries the client and the player", () => {
  expect(decodeLink(encodeLink(link)).link.data.options).toEqual(options);
});

describe("a typed range", () => {
  const range = { from: 100, to: 200 };

  it("is all that a slice holds, and what falls outside it is said", async () => {
    const { link: shared, outside } = await embedSlice(recording, link, { range });
    expect(unpackSlice(shared.data.slice).choice.range).toEqual(range);
    expect(shared).toMatchObject({
      view: { frame: 200, event: undefined },
      pins: [{ frame: 150 }],
      notes: [{ id: "n150" }],
    });
    expect(outside).toEqual([
      "Frame 390 is outside frames 100 to 200, so the link opens at frame 200.",
      "The pin queue.depth of 0x5000000A at frame 390 is outside frames 100 to 200, and is left out.",
      "1 note is outside frames 100 to 200, and left out.",
    ]);
    expect([await verify(shared), await verify(shared, [])]).toEqual(["verified", "embedded"]);
  });

  it("is the only thing that narrows a link", async () => {
    expect(await embedSlice(recording, link)).toMatchObject({ link: { pins: link.pins }, outside: [] });
  });

  it("is all that a saved recording and its link hold", async () => {
    expect(await saved(range)).toMatchObject({ frames: 201, manifest: { excerpt: { from: 100 } } });
    expect((await linkToRange(link, recording, {}, range)).view.frame).toBe(200);
  });

  it("is refused where the recording has none of it", async () => {
    await expect(saved({ from: 500, to: 600 })).rejects.toThrow(
      "no frames 500 to 600; its frames are 0 to 399",
    );
  });
});

describe("files' names", () => {
  it("are listed where a slice holds them", async () => {
    expect((await embedSlice(recording, link)).fileNames).toEqual(["rowan-main.jsonl", "rowan-alt.jsonl"]);
  });

  it("can stay out of a link, which still finds its files under any name", async () => {
    const { link: shared, fileNames } = await embedSlice(recording, link, { hideFileNames: true });
    const renamed = files.map((file, at) => ({ ...file, name: `copy-${at}` }));
    expect([encodeLink(shared).includes("rowan"), fileNames]).toEqual([false, []]);
    expect([await verify(shared), await verify(shared, renamed)]).toEqual(["verified", "verified"]);
    expect(await verify(shared, [await fileOf("rowan-main.jsonl", queues(399)), files[1]])).toBe("failed");
  });

  it("can stay out of a saved recording", async () => {
    const described = async (settings) =>
      JSON.stringify((await saved({ from: 0, to: 9 }, settings)).manifest);
    expect(await described({})).toContain("rowan");
    expect(await described({ hideFileNames: true })).not.toContain("rowan");
  });
});

it("a capture's comment is previewed, and saved only by choice", async () => {
  const all = { from: 0, to: 399 };
  const preview = async (from) => {
    const lines = [];
    for await (const line of unknownLinesOf(from)) lines.push(line);
    return lines;
  };
  expect(await isWholeRecording(recording, all, {})).toBe(false);
  expect(await preview(await saved(all))).toEqual([]);
  expect(await preview(await saved(all, { unknownLines: true }))).toEqual([comment.label]);
});
