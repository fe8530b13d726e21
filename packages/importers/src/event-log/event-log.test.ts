import { eventToLine, InputError, toFrame, type WorldEvent, worldFrom, worldState } from "@dreamscope/core";
import { SCENARIOS, type Simulation, simulate } from "@dreamscope/fixtures";
import { anyEventStream } from "@dreamscope/fixtures/testing/any-event";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { importText } from "../testing/import-text";
import { eventLogLines } from "./event-log-lines";

async function logOf({ manifest, events }: Simulation): Promise<string> {
  const all = [...events];
  let text = "";
  for await (const line of eventLogLines(manifest, [all], all.length)) text += `${line}\n`;
  return text;
}

/** An import says which file and line each event came from. */
const bare = (events: Iterable<WorldEvent>) =>
  [...events].map(({ source: _source, record: _record, ...event }) => event);

const HEADER = '{"format":"dreamscope-event-log","version":1}';
const body = (frame: number, rest = {}) =>
  JSON.stringify({
    type: "body",
    frame,
    guid: "0x80000001",
    place: { cell: "0xA9B40001", x: 1, y: 2, z: 3 },
    ...rest,
  });
const importLines = (...lines: string[]) => importText(`${lines.join("\n")}\n`);

const simulation = simulate("guid-reuse");
const EVENTS = bare(simulation.events);
const LOG = await logOf(simulation);

describe("a round trip", () => {
  it.each(SCENARIOS)(
    "keeps every event of $name, and what the recording says of itself",
    async ({ name, entities }) => {
      const played = simulate(name, { seconds: 6, entities: entities && 4 });
      const { events, manifest } = await importText(await logOf(played));
      const { title, frames, frameRate, durationSeconds, assumptions } = played.manifest;
      expect(bare(events)).toEqual(bare(played.events));
      expect(manifest).toMatchObject({
        title,
        frames,
        frameRate,
        durationSeconds,
        assumptions,
        warnings: [],
      });
    },
  );

  it("keeps any event bit for bit", async () => {
    const keeps = fc.asyncProperty(anyEventStream(), async (written) => {
      expect(bare((await importLines(HEADER, ...written.map(eventToLine))).events)).toEqual(bare(written));
    });
    await fc.assert(keeps);
  });
});

describe("a log that is cut short", () => {
  it("keeps every whole line before the cut, and says where it stops", async () => {
    const keeps = fc.asyncProperty(
      fc.integer({ min: LOG.indexOf("\n") + 1, max: LOG.length - 2 }),
      async (cut) => {
        const whole = LOG.slice(0, cut + 1).split("\n").length - 2;
        const { events, manifest } = await importText(LOG.slice(0, cut));
        expect(bare(events)).toEqual(EVENTS.slice(0, whole));
        expect(manifest.frames).toBe((events.at(-1)?.frame ?? 0) + 1);
        expect(manifest.warnings[0]).toContain(`holds ${whole} of the ${EVENTS.length} events`);
      },
    );
    await fc.assert(keeps, { numRuns: 25 });
  });

  it.each([0, 2])(
    "names the line that it ends in, with no header to count by (indent %i)",
    async (indent) => {
      const last = JSON.stringify(JSON.parse(body(1)), null, indent);
      const { events, manifest } = await importText(`${body(0)}\n${last.slice(0, 40)}`);
      expect(events).toHaveLength(1);
      expect(manifest.warnings).toEqual([
        expect.stringContaining("line 2: the file stops in the middle of this line"),
      ]);
    },
  );
});

describe("a bad line", () => {
  it.each([
    ["Unhandled exception.", "not a JSON object"],
    ["{", "not a JSON object"],
    ['{"frame":1}', 'no "type"'],
    ['{"type":"hologram","frame":1}', 'unknown event type "hologram"'],
    [body(1, { guid: "rat" }), "body event: guid:"],
    [body(1, { place: { cell: 1, x: 1, y: 2 } }), "body event: place.z:"],
    [body(-1), "body event: frame:"],
    [body(1, { cause: "magic" }), "body event: cause:"],
  ])("%s is skipped and named, and the rest is kept", async (line, cause) => {
    const { events, manifest } = await importLines(body(0), line, body(2));
    expect(events.map(({ record }) => record)).toEqual([1, 3]);
    expect(manifest.sources).toMatchObject([{ records: 3, skipped: 1, problems: [{ record: 2 }] }]);
    expect(manifest.warnings).toEqual([expect.stringContaining(`line 2: ${cause}`)]);
  });

  it("of junk at the end loses nothing before it", async () => {
    const junk = Buffer.from(Array.from({ length: 3000 }, (_, index) => (index * 131) % 256));
    const { events, manifest } = await importText(Buffer.concat([Buffer.from(LOG), junk]));
    expect(bare(events)).toEqual(EVENTS);
    expect(manifest.warnings).toContainEqual(
      expect.stringContaining(`line ${EVENTS.length + 2}: not a JSON object`),
    );
  });
});

describe("a header", () => {
  it("of a newer version has the whole file refused, by name", async () => {
    const refusal = await importLines(HEADER.replace(":1", ":2"), body(0)).catch((error) => error);
    expect(refusal).toBeInstanceOf(InputError);
    expect(refusal.message).toMatch(/^input.*line 1.*is version 2.*Update Dreamscope/);
  });

  it("that is unsound is skipped, and the events are kept", async () => {
    const { events, manifest } = await importLines(HEADER.replace("}", ',"frameRate":-1}'), body(0));
    expect(events).toHaveLength(1);
    expect(manifest.warnings).toEqual([expect.stringContaining("header: frameRate")]);
  });

  it("may be left out, and then the length in seconds is unknown", async () => {
    const { manifest } = await importLines(body(0), body(60));
    expect(manifest).toMatchObject({ frames: 61, frameRate: null, durationSeconds: null, warnings: [] });
  });
});

describe("a log as other tools save it", () => {
  const ARRAY = `[${LOG.trimEnd().split("\n").join()}]`;
  const eachLine = (change: (line: string) => string) => LOG.replace(/^.+$/gm, change);
  const renameKeys = (spell: (key: string) => string) =>
    LOG.replace(/"(\w+)":/g, (_, key) => `"${spell(key)}":`);

  it.each([
    ["with CRLF and a BOM", () => `\ufeff${LOG.replaceAll("\n", "\r\n")}`],
    ["in UTF-16, as PowerShell redirects it", () => Buffer.from(`\ufeff${LOG}`, "utf16le")],
    ["with blank lines and no last newline", () => `\n${LOG.replaceAll("\n", "\n \n").trimEnd()}`],
    ["behind a logger's coloured prefix", () => eachLine((line) => `\x1b[32m12:00:01 INF\x1b[0m ${line}`)],
    ["with keys in PascalCase", () => renameKeys((key) => key.replace(/^./, (first) => first.toUpperCase()))],
    [
      "with keys in snake_case",
      () => renameKeys((key) => key.replace(/[A-Z]/g, (upper) => `_${upper.toLowerCase()}`)),
    ],
    [
      "with names in upper case",
      () => LOG.replace(/"(type|edge|cause|arm)":"[\w-]+"/g, (member) => member.toUpperCase()),
    ],
    ["with quoted numbers", () => LOG.replace(/":(-?\d[\d.e+-]*)/g, '":"$1"')],
    ["indented", () => eachLine((line) => JSON.stringify(JSON.parse(line), null, 2))],
    ["as an array on one line", () => ARRAY],
    [
      "as an array with a member to a line",
      () => `[\n${ARRAY.slice(1, -1).replaceAll(',{"type"', ',\n{"type"')}\n]`,
    ],
    ["as an indented array", () => JSON.stringify(JSON.parse(ARRAY), null, "\t")],
    ["with ids as numbers", () => LOG.replace(/"(0x[0-9A-F]+)"/g, (_, id) => String(Number(id)))],
    [
      "with nulls, and members of its own",
      () => eachLine((line) => line.replace("{", '{"onWalkable":null,"thread":4,')),
    ],
  ])("gives the same events %s", async (_, save) => {
    expect(save()).not.toEqual(LOG);
    const { events, manifest } = await importText(save());
    expect(manifest.warnings).toEqual([]);
    expect(bare(events)).toEqual(EVENTS);
  });

  it("keeps a capitalised member that has a default, beside a lower-case type", async () => {
    const { events } = await importLines(body(0, { Cause: "packet", Provenance: "modelled" }));
    expect(events).toMatchObject([{ cause: "packet", provenance: "modelled" }]);
  });
});

describe("frames out of order", () => {
  it.each([
    [
      "a late event joins the frame before it",
      [5, 6, 4, 7],
      [5, 6, 6, 7],
      "1 event has a frame out of order, first at line 3",
    ],
    [
      "one damaged number does not stretch the run",
      [5, 9_000_000, 6],
      [5, 5, 6],
      "out of order, first at line 2",
    ],
    ["a restart carries on", [500, 501, 0, 1], [500, 501, 502, 502, 503], "the client restarted at line 3"],
  ])("%s", async (_, written, read, warning) => {
    const { events, manifest } = await importLines(...written.map((frame) => body(frame)));
    expect(events.map(({ frame }) => frame)).toEqual(read);
    expect(manifest.warnings).toEqual([expect.stringContaining(warning)]);
  });

  it("a second header starts from an empty world, later on the same clock", async () => {
    const second = simulate("login-window", { seconds: 2 });
    const { events, manifest } = await importText(LOG + (await logOf(second)));
    const state = (played: Iterable<WorldEvent>) => worldState(worldFrom(played), toFrame(0), null);
    expect(state(events)).toEqual(state(second.events));
    expect(manifest.durationSeconds).toBeGreaterThan((EVENTS.at(-1)?.time ?? Infinity) + 1.9);
  });

  it("never go down, and lose no event, whatever their numbers", async () => {
    const frame = fc.oneof(fc.nat(60), fc.nat(500_000));
    const orders = fc.asyncProperty(fc.array(frame, { minLength: 1, maxLength: 30 }), async (written) => {
      const { events, of } = await importLines(...written.map((number) => body(number)));
      const frames = events.map((event) => event.frame);
      expect(frames).toEqual(frames.toSorted((a, b) => a - b));
      expect(of("body").map(({ record }) => record)).toEqual(written.map((_, index) => index + 1));
    });
    await fc.assert(orders);
  });
});
