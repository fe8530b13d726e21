import { NO_CELL, stringifyExact } from "@dreamscope/core";
import { describe, expect, it } from "vitest";
import { cellDumpText, objectDumpText, ramp, stairwell } from "../testing/acdream-files";
import { importText } from "../testing/import-text";

/** `JSON.stringify`, which wrote the dumps, drops the sign of zero. */
const asWritten = (value: object) => JSON.parse(JSON.stringify(value));

describe("a dump", () => {
  it("gives the cell, with its portals' ids made whole", async () => {
    expect((await importText(cellDumpText())).events).toMatchObject([asWritten(stairwell)]);
  });

  it("reads a portal to 65535 as outdoors", async () => {
    const { of } = await importText(
      cellDumpText({ ...stairwell, portals: [{ to: NO_CELL, polygon: 4, flags: 1 }] }),
    );
    expect(of("cell")[0]?.portals[0]?.to).toBe(NO_CELL);
  });

  it("keeps the sign of zero", async () => {
    const { of } = await importText(objectDumpText().replace(/"D": \S+/, '"D": -0'));
    expect(stringifyExact(of("object")[0]?.polygons[0]?.plane.d)).toBe("-0");
  });

  it("finds a bounding sphere for an object that has none", async () => {
    const [object] = (await importText(objectDumpText({ ...ramp, radius: 0 }))).of("object");
    expect(object?.radius).toBeCloseTo(ramp.radius, 5);
  });

  it.each(['"Infinity"', "null"])("flags a polygon with %s for a number, and opens", async (value) => {
    const { of, manifest } = await importText(cellDumpText().replace(/"D": \S+/, `"D": ${value}`));
    expect(of("cell")[0]?.polygons).toHaveLength(4);
    expect(manifest.warnings).toEqual([
      expect.stringContaining("polygon 0x0000 has a plane that is not finite"),
    ]);
  });

  it.each([
    ["input: the JSON is cut short", cellDumpText().slice(0, 900)],
    [
      "input: resolvedpolygons.0.plane.d: expected a number",
      cellDumpText().replace(/"D": \S+/, '"D": "n/a"'),
    ],
    ["levels of nesting", `{"GfxObjId": ${"[".repeat(100)}${"]".repeat(100)}}`],
  ])("is refused with: %s", async (message, text) => {
    await expect(importText(text)).rejects.toThrow(message);
  });
});
