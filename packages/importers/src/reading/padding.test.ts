import { describe, expect, it } from "vitest";
import { importFiles } from "../testing/import-files";

const TEXT = ["Räuber", "竜 🐉"]
  .map((label, frame) => `${JSON.stringify({ type: "marker", frame, kind: "note", label })}\r\n`)
  .join("");

/** A writer leaves whole units behind. The longest run is over the limit of a line. */
const UNITS = [0, 1, 2, 3, 4, 5, 101, 250, 70_001, 5_000_000];

describe.each([
  ["UTF-8", 1, Buffer.from(TEXT)],
  ["UTF-16", 2, Buffer.from(TEXT, "utf16le")],
  ["big-endian UTF-16", 2, Buffer.from(TEXT, "utf16le").swap16()],
])("a log in %s that was emptied under its writer", (_, unit, bytes) => {
  it.each(UNITS)("opens whole behind %i units of zeros", async (count) => {
    const { events, manifest } = await importFiles({
      log: Buffer.concat([Buffer.alloc(unit * count), bytes]),
    });
    expect(events).toMatchObject([
      { label: "Räuber", record: 1 },
      { label: "竜 🐉", record: 2 },
    ]);
    expect(manifest.warnings).toEqual([]);
  });
});

it("a file of zeros alone is refused, and is not called empty", async () => {
  await expect(importFiles({ log: Buffer.alloc(200_000) })).rejects.toThrow("not in a format");
});
