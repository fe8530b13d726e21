import { eventFromJson, eventToLine, InputError, isGeometry, type WorldEvent } from "@dreamscope/core";
import { simulate } from "@dreamscope/fixtures";
import { anyCut, anyDamage, damaged } from "@dreamscope/fixtures/testing/damage";
import fc from "fast-check";
import { gzipSync, zipSync } from "fflate";
import { describe, expect, it } from "vitest";
import {
  asFile,
  cellDumpText,
  DEBUGGER_LOG,
  objectDumpText,
  PROBE_LOG,
  RESOLVE_CAPTURE,
} from "./testing/acdream-files";
import { type Imported, importFiles, utf8 } from "./testing/import-files";

const EVENT_LOG = asFile(...[...simulate("jump-and-land", { seconds: 0.4 }).events].map(eventToLine));
const LOGS = {
  "event log": EVENT_LOG,
  "probe log": PROBE_LOG,
  "debugger log": DEBUGGER_LOG,
  "resolve capture": RESOLVE_CAPTURE,
};
const DUMPS = { "cell dump": cellDumpText(), "object dump": objectDumpText() };
const NEWLINE = 0x0a;

/** The import, or nothing if it ended in an error that names the file. */
const attempt = (input: Uint8Array): Promise<Imported | undefined> =>
  importFiles({ input }).catch((error) => {
    if (!(error instanceof InputError)) throw error;
    expect(error.message).toContain("input");
    return undefined;
  });

function expectWellFormed({ events, manifest }: Imported) {
  const frames = events.filter((event) => !isGeometry(event)).map(({ frame }) => frame);
  expect(frames).toEqual(frames.toSorted((a, b) => a - b));
  expect(frames.at(-1) ?? 0).toBeLessThan(manifest.frames);
  for (const event of events) expect(eventFromJson(JSON.parse(eventToLine(event)))).toEqual(event);
}

const upToLine = (events: readonly WorldEvent[], line: number) =>
  events.filter(({ record = 0 }) => record <= line);
const linesBefore = (file: Uint8Array, offset: number) =>
  file.subarray(0, offset).filter((byte) => byte === NEWLINE).length;

describe.each(Object.entries(LOGS))("a damaged %s", async (_, text) => {
  const file = utf8(text);
  const whole = await importFiles({ input: file });

  it("keeps the lines before a cut, and invents nothing from the last one", async () => {
    expect(whole.manifest.warnings).toEqual([]);
    const property = fc.asyncProperty(anyCut(file.length), async (cut) => {
      const imported = await attempt(file.subarray(0, cut));
      const lines = linesBefore(file, cut);
      if (!imported) {
        expect(lines).toBe(0);
        return;
      }
      expect(upToLine(imported.events, lines)).toEqual(upToLine(whole.events, lines));
      const atLineEnd = file[cut - 1] === NEWLINE || file[cut] === NEWLINE;
      if (!atLineEnd) expect(imported.manifest.warnings).not.toEqual([]);
      expectWellFormed(imported);
    });
    await fc.assert(property);
  });

  it("gives well-formed events or a clear error, whichever bytes are changed", async () => {
    const property = fc.asyncProperty(anyDamage(file.length), async (edits) => {
      const imported = await attempt(damaged(file, edits));
      if (!imported) return;
      expectWellFormed(imported);
      const sound = linesBefore(file, Math.min(...edits.map(({ at }) => at)));
      expect(upToLine(imported.events, sound)).toEqual(upToLine(whole.events, sound));
    });
    await fc.assert(property);
  });
});

describe.each(Object.entries(DUMPS))("a damaged %s", (_, text) => {
  const file = utf8(text.trim());

  it("is refused when it is cut, or opens with a warning if the cut is between two members", async () => {
    expect((await attempt(file))?.manifest.warnings).toEqual([]);
    const property = fc.asyncProperty(anyCut(file.length), async (cut) => {
      const imported = await attempt(file.subarray(0, cut));
      if (imported) expect(imported.manifest.warnings).toContainEqual(expect.stringContaining("cut short"));
    });
    await fc.assert(property);
  });

  it("gives well-formed geometry or a clear error, whichever bytes are changed", async () => {
    const property = fc.asyncProperty(anyDamage(file.length), async (edits) => {
      const imported = await attempt(damaged(file, edits));
      if (imported) expectWellFormed(imported);
    });
    await fc.assert(property);
  });
});

describe.each([
  ["gzip", gzipSync(utf8(EVENT_LOG), { mtime: 0 })],
  ["zip", zipSync({ "run.jsonl": utf8(EVENT_LOG) }, { mtime: new Date(2020, 1) })],
])("a damaged %s archive", async (_, file) => {
  const whole = await importFiles({ input: file });

  it("gives all of its events, or a warning, or a clear error", async () => {
    const cut = anyCut(file.length).map((length) => file.subarray(0, length));
    const changed = anyDamage(file.length).map((edits) => damaged(file, edits));
    const property = fc.asyncProperty(fc.oneof(cut, changed), async (bytes) => {
      const imported = await attempt(bytes);
      if (imported?.manifest.warnings.length === 0) expect(imported.events).toEqual(whole.events);
    });
    await fc.assert(property);
  });
});
