import { type Guid, toFrame, toGuid } from "@dreamscope/core";
import {
  DEFAULT_VIEW,
  decodeLink,
  encodeLink,
  type Link,
  packSlice,
  takePin,
  unpackSlice,
} from "@dreamscope/evidence";
import { bytesSource, createMemoryStore, openRecording } from "@dreamscope/recording";
import { gzipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { type Openable, type Opened, openableFrom, openInputs } from "../open-inputs";
import { checkLink } from "./check-link";
import { embedSlice } from "./embed";
import { openAsLinkData, openSlice } from "./find-data";
import { makeLink } from "./make-link";
import { momentLinker } from "./name-data";
import { pinSourceOf } from "./pin-source";
import { saveRange } from "./save-range";
import { createVerifier, type DataSources } from "./verify-link";
import { withoutNames } from "./without-names";

const RUNNER = toGuid(0x5000000a);
const fileOf = (name: string, bytes: Uint8Array) => openableFrom(bytesSource(bytes, name));
const bytesOf = async ({ source }: Opened) => source.read(0, await source.size());

/** An event log in which a bystander and then the runner move on each of 200 frames. */
function walk(pace = 0.25): Uint8Array {
  const body = (frame: number, guid: string, x: number) => ({
    type: "body",
    frame,
    guid,
    place: { cell: "0xA9B40001", x, y: 1, z: 2 },
  });
  const events = [
    { type: "identity", frame: 0, guid: "0x5000000A", name: "Rowan" },
    { type: "queue", frame: 0, guid: "0x5000000A", depth: 2, provenance: "modelled" },
    ...Array.from({ length: 200 }, (_, frame) => [
      body(frame, "0x50000002", 9),
      body(frame, "0x5000000A", frame * pace),
    ]),
  ];
  return new TextEncoder().encode(
    `${events
      .flat()
      .map((event) => JSON.stringify(event))
      .join("\n")}\n`,
  );
}

async function linkTo(
  opened: Opened,
  paths: string[],
  at: { event?: number; guid?: Guid } = {},
): Promise<Link> {
  const { event, guid = RUNNER } = at;
  const frame = toFrame(100);
  const source = pinSourceOf(opened.recording);
  const pins = await Promise.all(
    paths.map((path) => takePin(source, { frame, event, subject: { kind: "entity", guid }, path })),
  );
  return makeLink(opened, {}, { view: { ...DEFAULT_VIEW, frame, event, entity: guid }, pins, notes: [] });
}

const verify = (link: Link, files: Openable[] = [], more: Partial<DataSources> = {}) =>
  createVerifier({ files, ...more })(`#${encodeLink(link)}`);

const log = await fileOf("walk.jsonl", walk());
const opened = await openInputs([log]);
const recorded = await fileOf("renamed.bin", await bytesOf(opened));
const link = await linkTo(opened, ["body.x", "queue.depth"]);
const embedded = (await embedSlice(opened.recording, link)).link;
const withPin = (of: Link, path: string, value: unknown): Link => ({
  ...of,
  pins: of.pins.map((pin) => (pin.path === path ? { ...pin, value } : pin)),
});

describe("finding a link's data", () => {
  it("finds the recording or the raw file by content, under any name", async () => {
    const others = [await fileOf("notes.txt", new Uint8Array(20)), await fileOf("other.jsonl", walk(0.5))];
    for (const copy of [
      recorded,
      await fileOf("copy.txt", walk()),
      await fileOf("walk.jsonl.gz", gzipSync(walk())),
    ]) {
      expect(await verify(link, [...others, copy])).toMatchObject({ status: "verified", frame: 100 });
    }
    expect(await verify(link, others)).toMatchObject({
      status: "missing",
      message: expect.stringMatching(/walk\.jsonl \([\d,]+ bytes\)/),
    });
  });

  it("fails a file that has the name and other content", async () => {
    const result = await verify(link, [await fileOf("walk.jsonl", walk(0.5))]);
    expect(result).toMatchObject({ status: "failed", message: expect.stringMatching(/different content/) });
  });

  it("does not believe what a recording says of its sources", async () => {
    const forgery = await openInputs([await fileOf("walk.jsonl", walk(0.5))]);
    const { sources } = forgery.recording.manifest;
    const claimed = {
      ...link.data,
      inputs: sources.map(({ name, bytes, sha256, format, importerVersion }) => ({
        name,
        bytes,
        sha256,
        format,
        importerVersion,
      })),
    };
    expect((await openAsLinkData(claimed, [await fileOf("a.mcap", await bytesOf(forgery))])).match).toBe(
      "different",
    );
  });

  it("fetches a URL once for all its links, and only when no copy is at hand", async () => {
    const asked: string[] = [];
    async function fetch(url: string) {
      asked.push(url);
      return recorded;
    }
    const remote = encodeLink({ ...link, data: { ...link.data, url: "https://files.example/a?sig=b%2Fc" } });
    await createVerifier({ files: [log], fetch })(remote);
    const verifier = createVerifier({ files: [], fetch });
    expect([(await verifier(remote)).status, (await verifier(remote)).status]).toEqual([
      "verified",
      "verified",
    ]);
    expect(asked).toEqual(["https://files.example/a?sig=b%2Fc"]);
  });

  it("names the file of a crashed run by its bytes", async () => {
    const crashed = await fileOf("crashed.mcap", (await bytesOf(opened)).slice(0, -40));
    const unfinished = await openInputs([crashed]);
    const toCrash = await linkTo(
      { ...unfinished, recording: Object.create(unfinished.recording, { id: { value: null } }) },
      ["body.x"],
    );
    expect(toCrash.data.id).toBeUndefined();
    expect((await verify(toCrash, [crashed])).status).toBe("verified");
  });

  it("gives each finding a link that verifies", async () => {
    const url = momentLinker(opened, "https://example.org/studio/")({ frame: toFrame(7), guid: RUNNER });
    expect(url).toMatch(/^https:\/\/example\.org\/studio\/#v=1&frame=7&entity=0x5000000A&/);
    expect((await verify(decodeLink(url).link, [log])).status).toBe("verified");
  });

  it("checks both runs of a comparison", async () => {
    const second = await openInputs([await fileOf("after.jsonl", walk(0.5))]);
    const compare = {
      data: (await linkTo(second, [])).data,
      alignment: { mode: "frame" },
      matches: [],
    } as const;
    expect((await verify({ ...link, compare }, [log])).status).toBe("missing");
    expect((await verify({ ...link, compare }, [log, await fileOf("b", walk(0.5))])).status).toBe("verified");
  });
});

describe("what a link claims", () => {
  it("fails on a false pin, with or without the recording", async () => {
    for (const files of [[], [recorded]]) {
      expect(await verify(withPin(embedded, "body.x", 26), files)).toMatchObject({
        status: "failed",
        message: "body.x of 0x5000000A was pinned as 26, but is 25",
      });
    }
  });

  it("is only embedded until the recording bears out the slice", async () => {
    expect([(await verify(embedded)).status, (await verify(embedded, [recorded])).status]).toEqual([
      "embedded",
      "verified",
    ]);
  });

  it("passes a forged slice as embedded, and fails it beside the recording", async () => {
    const slice = unpackSlice(embedded.data.slice as Uint8Array);
    const events = slice.events.map((event) =>
      event.type === "body" && event.frame === 99 ? { ...event, contact: false } : event,
    );
    const forged = { ...embedded, data: { ...embedded.data, slice: packSlice({ ...slice, events }) } };
    expect((await verify(forged)).status).toBe("embedded");
    expect(await verify(forged, [recorded])).toMatchObject({
      status: "failed",
      message: expect.stringMatching(/disagrees.*frame 99/),
    });
  });

  it("fails on a frame that the data does not have", async () => {
    const past = { ...link, pins: [], view: { ...link.view, frame: toFrame(200) } };
    expect(await verify(past, [recorded])).toMatchObject({
      status: "failed",
      message: "the data has no frame 200",
    });
  });

  it("holds between two events of a frame, in the slice and in the recording", async () => {
    const midway = (await embedSlice(opened.recording, await linkTo(opened, ["body.x"], { event: 1 }))).link;
    expect(midway.pins[0]?.value).toBe(24.75);
    expect([(await verify(midway)).status, (await verify(midway, [log])).status]).toEqual([
      "embedded",
      "verified",
    ]);
  });

  it("keeps no player's name once names are replaced, and still verifies", async () => {
    const named = await linkTo(opened, ["name", "body.x"]);
    const noted = { ...named, view: { ...named.view, note: "Rowan stalls", filters: { entities: "rowan" } } };
    const shared = (await embedSlice(opened.recording, noted, { replaceNames: true })).link;
    expect(encodeLink(noted)).toContain("Rowan");
    expect(encodeLink(noted)).toContain("rowan");
    expect(encodeLink(shared) + JSON.stringify(unpackSlice(shared.data.slice as Uint8Array))).not.toMatch(
      /rowan/i,
    );
    expect(await verify(shared, [log])).toMatchObject({ status: "verified", pins: [{ status: "holds" }] });
  });
});

describe("a player's name in a file's name", () => {
  it("is replaced in the offsets too, which then still apply", async () => {
    const timed = (name: string, event: object) =>
      fileOf(name, new TextEncoder().encode(`${JSON.stringify({ frame: 0, time: 0, ...event })}\n`));
    const files = [
      await timed("first.jsonl", { type: "identity", guid: "0x5000000A", name: "Rowan" }),
      await timed("Rowan.jsonl", { type: "marker", kind: "note", label: "Here" }),
    ];
    const both = await openInputs(files, { options: { offsets: { "Rowan.jsonl": 2 } } });
    const named = await makeLink(both, {}, { view: DEFAULT_VIEW, pins: [], notes: [] });
    const shared = await withoutNames(named, both.recording);
    expect(encodeLink(shared)).not.toContain("Rowan");
    expect((await openAsLinkData(shared.data, files)).match).toBe("same");

    const store = createMemoryStore();
    await saveRange(store, both.recording, { from: 0, to: 0 }, { replaceNames: true });
    expect(JSON.stringify((await openRecording(store)).manifest)).not.toContain("Rowan");
  });
});

describe("a link made with an older importer", () => {
  // That importer had another hash for the file, and put every record five frames earlier.
  const { inputs = [], record } = link.data;
  const older: Link = {
    ...link,
    data: {
      ...link.data,
      id: "0".repeat(64),
      inputs: inputs.map((input) => ({ ...input, importerVersion: 0 })),
      record: record && { ...record, frame: toFrame(95) },
    },
    view: { ...link.view, frame: toFrame(95) },
    pins: link.pins.map((pin) => ({ ...pin, frame: toFrame(95) })),
  };

  it("finds its moment again by the source record", async () => {
    expect(await verify(older, [log])).toMatchObject({ status: "verified", frame: 100 });
  });

  it("reports a modelled pin that changed with the importer as such", async () => {
    const { pins, message } = await checkLink(
      withPin(older, "queue.depth", 3),
      await openAsLinkData(older.data, [log]),
    );
    expect(pins.map((pin) => pin.status)).toEqual(["holds", "remodelled"]);
    expect(message).toMatch(/modelled, and changed with the importer from 3 to 2/);
  });
});

describe("part of a recording", () => {
  it("is saved without any name that a player had in it", async () => {
    const later = [
      { type: "marker", frame: 199, kind: "note", label: "Rowan logs out" },
      { type: "identity", frame: 199, guid: "0x5000000A", name: "Hazel" },
    ];
    const text =
      new TextDecoder().decode(walk()) + later.map((event) => `${JSON.stringify(event)}\n`).join("");
    const { recording } = await openInputs([await fileOf("walk.jsonl", new TextEncoder().encode(text))]);
    async function namesIn(replaceNames: boolean) {
      const store = createMemoryStore();
      await saveRange(store, recording, { from: 190, to: 199 }, { replaceNames });
      let all = "";
      for await (const batch of (await openRecording(store)).read()) all += JSON.stringify(batch);
      return all.match(/Rowan|Hazel/g);
    }
    expect(await namesIn(false)).toEqual(["Rowan", "Rowan", "Hazel"]);
    expect(await namesIn(true)).toBeNull();
  });

  it("opens from a slice with the recording's own frame numbers", async () => {
    const { recording } = await openSlice(embedded.data);
    const runnerIn = async (of: typeof recording) => (await of.worldAt(toFrame(100))).entities.get(RUNNER);
    expect(await runnerIn(recording)).toEqual(await runnerIn(opened.recording));
    expect((await recording.worldAt(toFrame(100))).entities.size).toBe(1);
  });

  it("is saved as a recording with the same world on every frame of the range", async () => {
    const store = createMemoryStore();
    await saveRange(store, opened.recording, { from: 40, to: 60 });
    const saved = await openRecording(store);
    expect([saved.frames, saved.manifest.excerpt?.from, saved.eventCount]).toEqual([61, 40, 4 + 2 * 21]);
    for (let frame = toFrame(40); frame <= 60; frame++) {
      expect(await saved.worldAt(frame)).toEqual(await opened.recording.worldAt(frame));
    }
  });
});
