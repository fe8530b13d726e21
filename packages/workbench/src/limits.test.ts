import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { LIMITS, type Limit, toFrame } from "@dreamscope/core";
import { bytesInput } from "@dreamscope/importers";
import { describe, expect, it, onTestFinished } from "vitest";
import { type Openable, openableFrom, openInputs } from "./open-inputs";

const utf8 = (text: string) => new TextEncoder().encode(text);
const fileOf = (content: string | Uint8Array) =>
  bytesInput("input", typeof content === "string" ? utf8(content) : content);
const inputText = (name: string) =>
  readFileSync(new URL(`../../../fixtures/inputs/${name}`, import.meta.url), "utf8");
const line = (frame: number, more = "") => `{"type":"physics","frame":${frame},"guid":7,"state":0${more}}\n`;
const named = (limit: Limit) =>
  `over the limit of ${LIMITS[limit].most.toLocaleString("en-US")} ${LIMITS[limit].of}`;
const CELL = inputText("cellar/0x7F7F0100.json");

/** Input that never ends, so that a refusal shows that the reading stopped. */
const endless = (start: string | Uint8Array, repeated: (index: number) => string): Openable => ({
  name: "input",
  size: null,
  async *chunks() {
    yield typeof start === "string" ? utf8(start) : start;
    for (let index = 0; ; index++) yield utf8(repeated(index));
  },
});

/** Passing the largest limits takes gigabytes, so their tests lower them. */
function lower(limit: Limit, most: number) {
  const { most: real } = LIMITS[limit];
  Object.assign(LIMITS[limit], { most });
  onTestFinished(() => void Object.assign(LIMITS[limit], { most: real }));
}

async function expectRefused(input: Openable, limit: Limit) {
  await expect(openInputs([input])).rejects.toThrow(named(limit));
}

describe("past a limit, input is refused by its name", () => {
  it("for a file's size, before a byte is read", async () => {
    const chunks = () => expect.unreachable();
    await expectRefused({ name: "input", size: LIMITS.fileBytes.most + 1, chunks }, "fileBytes");
    const { source } = await openInputs([fileOf(line(0))]);
    await expectRefused(await openableFrom({ ...source, size: async () => 2 ** 40 }), "fileBytes");
  });

  it("for a stream's size", async () => {
    lower("fileBytes", 100_000);
    await expectRefused(endless("", line), "fileBytes");
  });

  it("for a first line with no end", () =>
    expectRefused(
      endless("", () => "x".repeat(1 << 16)),
      "lineLength",
    ));

  it("for text in which no known line comes", async () => {
    lower("preamble", 500_000);
    await expectRefused(
      endless("", () => "Loading\n".repeat(5000)),
      "preamble",
    );
  });

  it("for a dump with no end", async () => {
    lower("documentBytes", 500_000);
    await expectRefused(
      endless(CELL.trimEnd().slice(0, -1), () => " ".repeat(1 << 16)),
      "documentBytes",
    );
  });

  it("for nesting, without overflowing the stack", () => {
    const deep = "[".repeat(100_000) + "]".repeat(100_000);
    return expectRefused(fileOf(`${CELL.trimEnd().slice(0, -1)},"Deep":${deep}}`), "nesting");
  });

  it("for vertices", async () => {
    await openInputs([fileOf(CELL)]);
    lower("vertices", 5);
    await expectRefused(fileOf(CELL), "vertices");
  });

  it("for entities", async () => {
    lower("entities", 2000);
    await expectRefused(
      endless("", (index) => line(0).replace(":7,", `:${index + 1},`)),
      "entities",
    );
  });

  it("for archives within archives", async () => {
    const wrapped = (depth: number): Uint8Array =>
      depth === 0 ? utf8(line(0)) : gzipSync(wrapped(depth - 1));
    await openInputs([fileOf(wrapped(LIMITS.archiveDepth.most))]);
    await expectRefused(fileOf(wrapped(LIMITS.archiveDepth.most + 1)), "archiveDepth");
  });

  it("for what an archive unpacks to", async () => {
    lower("inflatedBytes", 300_000);
    await expectRefused(fileOf(gzipSync(line(0).repeat(20_000))), "inflatedBytes");
  });

  it("for a zip archive's size", async () => {
    lower("archiveBytes", 300_000);
    await expectRefused(
      endless("PK\x03\x04", () => "x".repeat(1 << 16)),
      "archiveBytes",
    );
  });

  it.each([
    ["chunkBytes", 20_000],
    ["packedEvents", 100],
  ] as const)("for a recording's %s", async (limit, most) => {
    const log = Array.from({ length: 4000 }, (_, frame) => line(frame)).join("");
    const { recording } = await openInputs([fileOf(log)]);
    lower(limit, most);
    await expect(recording.worldAt(toFrame(50))).rejects.toThrow(named(limit));
  });
});

describe("one line past a limit costs only itself", () => {
  it.each([
    ["lineLength", line(1, `,"note":"${"x".repeat(LIMITS.lineLength.most)}"`)],
    ["frames", line(LIMITS.frames.most + 1)],
  ] as const)("for %s", async (limit, odd) => {
    const { recording } = await openInputs([fileOf(line(0) + odd + line(2))]);
    expect(recording.eventCount).toBe(2);
    expect(recording.manifest.warnings).toEqual([expect.stringContaining(named(limit))]);
  });

  it("for deep nesting in a member that nothing reads", async () => {
    const deep = `,"note":${"[".repeat(100_000)}${"]".repeat(100_000)}`;
    expect((await openInputs([fileOf(line(0) + line(1, deep))])).recording.frames).toBe(2);
  });
});

describe("a wild clock allocates nothing", () => {
  const FAR = LIMITS.frames.most - 2;
  const tick = (time: number) =>
    `[remote-slide-enq] guid=0x5000000A t=${time} bodyToTarget=0.250 target=(1.000,2.250,0.000) queueDepth=1 failCount=0\n`;

  it.each([
    ["a frame number", line(0) + line(FAR) + line(FAR + 1), FAR],
    ["a log's time", tick(0) + tick(2e9) + tick(2e9 + 100), 6e7],
  ])("for %s", async (_, log, least) => {
    const { recording, source } = await openInputs([fileOf(log)]);
    const whole = { from: 0, to: recording.frames - 1 };
    const [{ guid }] = (await recording.directory()).entities;
    expect(recording.frames).toBeGreaterThan(least);
    expect(await source.size()).toBeLessThan(16_000);
    expect((await recording.activity(whole, 4)).map(Math.sign)).toEqual(Uint32Array.of(1, 0, 0, 1));
    expect((await recording.series(guid, "queue.depth", whole, 100)).min).toHaveLength(100);
    expect((await recording.worldAt(toFrame(least >> 1))).entities.size).toBe(1);
    expect(await recording.neighbour(toFrame(5), 1)).toBeGreaterThanOrEqual(least);
  });
});
