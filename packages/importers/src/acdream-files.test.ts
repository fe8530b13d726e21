import { eventFromJson, eventToLine, InputError, type WorldEvent } from "@dreamscope/core";
import fc from "fast-check";
import { gzipSync, strToU8, zipSync } from "fflate";
import { describe, expect, it } from "vitest";
import {
  cellDumpText,
  DEBUGGER_LOG,
  objectDumpText,
  PROBE_LOG,
  RESOLVE_CAPTURE,
} from "./testing/acdream-files";
import { importText } from "./testing/import-text";

const FILES = [
  ["cell-dump", cellDumpText()],
  ["object-dump", objectDumpText()],
  ["resolve-capture", RESOLVE_CAPTURE],
  ["probe-log", PROBE_LOG],
  ["debugger-log", DEBUGGER_LOG],
] as const;

const eachLine = (change: (line: string) => string) => (text: string) => text.replace(/^.+$/gm, change);
const utf16 = (text: string) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le");

const FORMS: [string, (text: string) => string | Uint8Array][] = [
  ["a UTF-8 BOM", (text) => `\ufeff${text}`],
  ["UTF-16 from PowerShell", utf16],
  ["big-endian UTF-16", (text) => utf16(text).swap16()],
  ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["colour codes", eachLine((line) => `\u001b[32m${line}\u001b[0m`)],
  ["an ISO timestamp", eachLine((line) => `2026-05-23T10:15:30.123Z ${line}`)],
  ["a timestamp and level in brackets", eachLine((line) => `[10:15:30.123 INF] ${line}`)],
  [
    "other output",
    (text) =>
      `login: account=someone password=hunter2\n${eachLine((line) => `${line}\nloading {3} chunks, hunter2`)(text)}`,
  ],
  [
    "Swedish commas and minus signs",
    (text) => text.replace(/(\d)\.(\d)/g, "$1,$2").replace(/(?<=[(,=: ])-(?=\d)/g, "−"),
  ],
  ["lower-case hex", (text) => text.replace(/0x[0-9A-F]+/g, (id) => id.toLowerCase())],
  ["upper-case JSON keys", (text) => text.replace(/"\w+":/g, (key) => key.toUpperCase())],
  ["quoted JSON numbers", (text) => text.replace(/(?<=": ?)-?\d[-\d.e]*/g, '"$&"')],
  ["a comma before a closing brace", (text) => text.replace(/(?<=": ?[-\d.]+)(?=\s*\})/g, ",")],
  ["no final line ending", (text) => text.trimEnd()],
  ["gzip", (text) => gzipSync(strToU8(text))],
  ["a zip of a folder", (text) => zipSync({ dumps: { file: strToU8(text) } })],
];

/** All but where in the file an event stood and how its line was spelt. */
const meaningOf = (events: WorldEvent[]) => events.map((event) => ({ ...event, record: 0, text: "" }));

it.each(FORMS)("%s changes the files that it is tried on", (_, mess) => {
  expect(FILES.some(([, text]) => mess(text) !== text)).toBe(true);
});

describe.each(FILES)("a %s", (format, text) => {
  it.each(FORMS)("reads the same with %s", async (_, mess) => {
    const [clean, messy] = [await importText(text), await importText(mess(text))];
    expect(clean.events.length).toBeGreaterThan(0);
    expect(meaningOf(messy.events)).toEqual(meaningOf(clean.events));
    expect(messy.manifest.sources).toMatchObject([
      { format, records: clean.manifest.sources[0]?.records, problems: [] },
    ]);
    expect(JSON.stringify(messy)).not.toContain("hunter2");
  });

  it("reads the same with its last line cut short, and says so", async () => {
    const cut = format.endsWith("dump") ? text.slice(0, -1) : text + text.slice(0, 68);
    const [clean, messy] = [await importText(text), await importText(cut)];
    expect(messy.events).toEqual(clean.events);
    expect(messy.manifest.warnings).toEqual([expect.stringContaining("cut short")]);
  });

  it('keeps a "NaN" in place of a number', async () => {
    const { events, manifest } = await importText(
      text.replace(/("[xX]": ?)[-\d.e]+/, '$1"NaN"').replace(/(cur=\(|cx=)[\w.]+/, "$1NaN"),
    );
    const countOf = (list: WorldEvent[]) => list.map(eventToLine).join().split('"NaN"').length;
    expect(countOf(events)).toBeGreaterThan(countOf((await importText(text)).events));
    expect(manifest.sources[0]?.problems).toEqual([]);
  });

  it("gives sound events or a clear error, however it is cut or corrupted", async () => {
    const bytes = strToU8(text);
    const offset = fc.nat(bytes.length - 1);
    const junk = fc.oneof(fc.nat(255), fc.constantFrom(...strToU8('-,.()[]{}"=e9x \n')));
    await fc.assert(
      fc.asyncProperty(
        fc.option(offset),
        fc.array(fc.tuple(offset, junk), { maxLength: 6 }),
        async (end, changes) => {
          const damaged = bytes.slice(0, end ?? undefined);
          for (const [at, byte] of changes) damaged[at] = byte;
          const outcome = await importText(damaged).catch((error) =>
            error instanceof InputError ? undefined : Promise.reject(error),
          );
          let frame = 0;
          for (const event of outcome?.events ?? []) {
            expect(eventFromJson(JSON.parse(eventToLine(event)))).toEqual(event);
            expect(event.frame).toBeGreaterThanOrEqual(frame);
            frame = event.frame;
          }
        },
      ),
    );
  });
});
