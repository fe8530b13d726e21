import { compress, init } from "@bokuweb/zstd-wasm";
import { LIMITS } from "@dreamscope/core";
import { gzipSync, zipSync } from "fflate";
import { createXXHash64 } from "hash-wasm";
import { describe, expect, it } from "vitest";
import { importInputs } from "../import-inputs";
import { importFiles, utf8 } from "../testing/import-files";
import { bytesInput } from "./bytes";
import { createFeed } from "./feed";
import { unpack } from "./unpack";

await init();

const marker = (frame: number, label = `${(frame * 7919) % 10_007}`) =>
  `${JSON.stringify({ type: "marker", frame, kind: "note", label })}\n`;
const LOG = utf8(Array.from({ length: 6000 }, (_, frame) => marker(frame)).join(""));
const { events: EVENTS } = await importFiles({ log: LOG });

/** As the zstd program writes it. */
async function zstdWithChecksum(bytes: Uint8Array) {
  const checksum = (await createXXHash64()).update(bytes).digest("binary").slice(4).reverse();
  const frame = Buffer.concat([compress(bytes), checksum]);
  frame.writeUInt8(frame.readUInt8(4) | 4, 4);
  return frame;
}
const ZSTD = await zstdWithChecksum(LOG);
const SKIPPABLE = Buffer.from([0x50, 0x2a, 0x4d, 0x18, 4, 0, 0, 0, 1, 2, 3, 4]);

describe("zstd", async () => {
  const halves = [await zstdWithChecksum(LOG.subarray(0, 999)), await zstdWithChecksum(LOG.subarray(999))];

  it.each([
    ["with a checksum", ZSTD],
    ["without one", compress(LOG)],
    ["in two frames", Buffer.concat(halves)],
    ["behind a skippable frame", Buffer.concat([SKIPPABLE, ZSTD])],
    ["before a skippable frame", Buffer.concat([ZSTD, SKIPPABLE])],
    ["around a gzip", compress(gzipSync(LOG))],
    ["in a zip", zipSync({ "log.zst": ZSTD })],
  ])("opens %s", async (_, log) => {
    const { events, manifest } = await importFiles({ log });
    expect(manifest.warnings).toEqual([]);
    expect(events).toEqual(EVENTS);
  });

  it("keeps the whole blocks of a cut file, and says so", async () => {
    const { events, manifest } = await importFiles({ log: ZSTD.subarray(0, -100) });
    expect(events.length).toBeGreaterThan(4000);
    expect(events).toEqual(EVENTS.slice(0, events.length));
    expect(manifest.warnings).toContainEqual(expect.stringContaining("zstd data is cut short"));
  });

  it("is refused when its checksum does not match", async () => {
    const log = Buffer.concat([ZSTD.subarray(0, -4), Buffer.alloc(4)]);
    await expect(importFiles({ log })).rejects.toThrow("its checksum does not match");
  });

  it("is refused when it asks for a window of a gigabyte", async () => {
    const log = Uint8Array.of(0x28, 0xb5, 0x2f, 0xfd, 0, 20 << 3, 1, 0, 0);
    await expect(importFiles({ log })).rejects.toThrow("zstd -d --long");
  });
});

it.each([
  ["lz4", "04224d186440a7"],
  ["xz", "fd377a585a00"],
  ["bzip2", "425a683931"],
])("%s is named, with what to do", async (format, hex) => {
  await expect(importFiles({ log: Buffer.from(hex, "hex") })).rejects.toThrow(
    new RegExp(`^log: compressed with ${format}.*"${format} -d"`),
  );
});

describe("a zip archive", () => {
  it("is refused by its known size, before the rest is read", async () => {
    let chunksRead = 0;
    async function* chunks() {
      for (; ++chunksRead < 100; ) yield zipSync({ log: utf8(marker(0)) });
    }
    const input = { name: "big.zip", size: LIMITS.archiveBytes.most + 1, chunks };
    await expect(importInputs([input], { options: {}, emit: () => undefined })).rejects.toThrow(
      /^big.zip: over the limit .* zip archive/,
    );
    expect(chunksRead).toBe(1);
  });

  it("lets many entries be begun before any is finished, and closes them with the feed", async () => {
    const files = Object.fromEntries(Array.from({ length: 20 }, (_, index) => [`${index}.log`, LOG]));
    const feed = createFeed(() => undefined);
    const stream = feed.read(bytesInput("a.zip", zipSync(files, { level: 0 })));
    const refusals: unknown[] = [];
    const unpacking = { warn() {}, refuse: (error: unknown) => refusals.push(error), onClose: feed.onClose };
    const members = [];
    for await (const member of unpack({ name: "a.zip", live: false, stream }, unpacking))
      members.push(member);
    expect([members.length, refusals]).toEqual([20, []]);
    feed.close();
    await expect(async () => {
      for await (const _ of members[0]?.stream ?? []);
    }).rejects.toThrow();
  });

  it("names an entry that is encrypted", async () => {
    const zip = Buffer.from(zipSync({ "a.log": LOG }));
    for (const flags of [6, zip.lastIndexOf("PK\x01\x02") + 8]) zip.writeUInt8(1, flags);
    await expect(importFiles({ "a.zip": zip })).rejects.toThrow("a.zip/a.log: the entry is encrypted");
  });

  it("opens an entry whose name leads out of its folder", async () => {
    const { events } = await importFiles({ "a.zip": zipSync({ "..\\logs\\a.log": utf8(marker(0)) }) });
    expect(events).toHaveLength(1);
  });
});

it("names the first line of a log that is not Unicode", async () => {
  const log = Buffer.from(marker(0) + marker(1, "Räuber") + marker(2, "Café"), "latin1");
  const { events, manifest } = await importFiles({ log });
  expect(events).toHaveLength(3);
  expect(manifest.warnings).toEqual([expect.stringMatching(/^log: line 2: .*save it as UTF-8/)]);
});
