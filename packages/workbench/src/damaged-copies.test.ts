import { readFileSync } from "node:fs";
import { toFrame } from "@dreamscope/core";
import { DEFAULT_VIEW, EMPTY_LINK } from "@dreamscope/evidence";
import { simulate } from "@dreamscope/fixtures";
import { bytesInput } from "@dreamscope/importers";
import {
  bytesSource,
  createMemoryStore,
  GapError,
  openRecording,
  writeRecording,
} from "@dreamscope/recording";
import { describe, expect, it } from "vitest";
import { embedSlice, saveRange } from "./links";
import { openableFrom, openInputs } from "./open-inputs";

const { events, manifest } = simulate("crowd", { entities: 4, seconds: 4 });
const file = await writeRecording(events, manifest, { chunkEvents: 200, keyframeEvents: 400 });

/** Overwrites the start of the fourth chunk of events, found by its label and its zstd frame's magic. */
function spoiled(): Uint8Array {
  const bytes = Buffer.from(file);
  const labels = [...bytes.toString("latin1").matchAll(/"kind":"events"/g)];
  const frame = bytes.indexOf("28b52ffd", labels[3]?.index, "hex");
  return bytes.fill(0x55, frame + 8, frame + 40);
}

const surveyed = await openRecording(spoiled());
await surveyed.survey();
const [gap] = surveyed.gaps;

describe("damage that nothing has read yet", () => {
  it("is warned of in a saved range", async () => {
    const store = createMemoryStore();
    await saveRange(store, await openRecording(spoiled()), { from: 0, to: gap.to });
    expect((await openRecording(store)).manifest.warnings).toEqual([
      `Frames ${gap.from}–${gap.to} were damaged in the original, and are missing.`,
    ]);
  });

  it("is warned of in a copy with a dump added", async () => {
    const dump = readFileSync(new URL("../../../fixtures/inputs/cellar/0x7F7F0100.json", import.meta.url));
    const inputs = [await openableFrom(bytesSource(spoiled())), bytesInput("cell.json", dump)];
    expect((await openInputs(inputs)).recording.manifest.warnings).toEqual(surveyed.warnings);
  });

  it("keeps a slice from being cut across it", async () => {
    const link = { ...EMPTY_LINK, view: { ...DEFAULT_VIEW, frame: toFrame(gap.to + 1) } };
    const across = { range: { from: 0, to: gap.to + 1 } };
    await expect(embedSlice(await openRecording(spoiled()), link, across)).rejects.toThrow(GapError);
  });
});
