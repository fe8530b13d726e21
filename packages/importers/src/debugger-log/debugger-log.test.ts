import { readFileSync } from "node:fs";
import { hasRealData, realData } from "@dreamscope/fixtures/testing/real-data";
import { describe, expect, it } from "vitest";
import { asFile, DEBUGGER_LOG } from "../testing/acdream-files";
import { importText } from "../testing/import-text";

describe("a debugger log", () => {
  it("decodes the bits of keys that mean floats, and leaves other hex as it is", async () => {
    const { of } = await importText(DEBUGGER_LOG);
    expect(of("query")).toMatchObject([
      { site: "find_walkable", cell: 0x7f7f0100, centre: { x: 1, y: -2, z: Math.fround(0.48) } },
    ]);
    expect(of("log")[0]?.fields).toContainEqual({ key: "cz", value: 0.48 });
    expect(of("log")[1]?.fields.map(({ value }) => value)).toEqual(["check_other_cells", 1, "0x0A1B2C3D"]);
  });

  it.each([
    "nx=0x00000000 ny=0x0 nz=0x3F800000 d=0x42400000",
    "nx=00000000 ny=00000000 nz=3f800000 d=42400000",
    "n=(0x00000000,0x00000000,0x3F800000) d=48",
    "n=(0.0,0.0,1.0) d=48.0",
  ])("reads the same plane from %s", async (pairs) => {
    const { of } = await importText(asFile(`[BPE] set_contact_plane hit#7 ${pairs}`));
    expect(of("contact")[0]?.plane).toEqual({ normal: { x: 0, y: 0, z: 1 }, d: 48 });
  });

  it("asks what unknown keys mean, and uses the answer", async () => {
    const text = asFile("[BPE] set_contact_plane hit#1 a=0x00000000 b=0x00000000 c=0x3F800000 w=0xC2BC0000");
    const unmapped = await importText(text);
    expect([unmapped.of("contact"), unmapped.manifest.warnings]).toEqual([
      [],
      [expect.stringContaining("(a, b, c, w)")],
    ]);
    const keyMeanings = { a: "normal.x", b: "ny", c: "normal.z", w: "radius", "BPE.w": "d" };
    expect((await importText(text, { keyMeanings })).of("contact")[0]?.plane.d).toBe(-94);
    await expect(importText(text, { keyMeanings: { a: "north" } })).rejects.toThrow(
      'key a cannot mean "north"',
    );
  });

  it("leaves unknown the parts of a centre that a line does not give", async () => {
    const { of } = await importText(asFile("[BPA] find_walkable hit#1 cz=0.5"));
    expect(of("query")[0]?.centre).toEqual({ x: Number.NaN, y: Number.NaN, z: 0.5 });
  });

  it.skipIf(!hasRealData)("follows the retail client through a real doorway", async () => {
    const { of, manifest } = await importText(
      readFileSync(realData("acdream", "conformance", "find-cell-list-threshold.log")),
    );
    expect(manifest).toMatchObject({
      frames: 19,
      warnings: [],
      sources: [{ format: "debugger-log", records: 19, skipped: 0 }],
    });
    expect(of("transit")[0]).toMatchObject({
      from: 0xa9b40031,
      to: { cell: 0xa9b40170, x: Math.fround(155.3717) },
    });
  });
});
