import { type Manifest, toFrame, toGuid, type WorldEvent } from "@dreamscope/core";
import { DEFAULT_VIEW, encodeLink, takePin } from "@dreamscope/evidence";
import { bytesSource, createMemoryStore, createWriter, openRecording } from "@dreamscope/recording";
import { expect, it } from "vitest";
import { openableFrom } from "../open-inputs";
import { embedSlice } from "./embed";
import { makeLink } from "./make-link";
import { pinSourceOf } from "./pin-source";
import { createVerifier } from "./verify-link";

const guid = toGuid(0x80000001);
const queue = (frame: number, depth: number) =>
  ({ type: "queue", frame, provenance: "recorded", guid, depth, failCount: 0 }) as WorldEvent;
const EMPTY = { options: {}, sources: [], assumptions: [], warnings: [] };
const MANIFEST: Manifest = { ...EMPTY, title: "", frameRate: 30, frames: 0, durationSeconds: null };

/** Embeds a link while frame 9 is half written, then finishes the recording. */
async function liveSession(depth: number) {
  const store = createMemoryStore("live.mcap");
  const writer = await createWriter(store);
  for (let frame = 0; frame < 10; frame++) writer.add(queue(frame, depth));
  await writer.flush();
  const recording = await openRecording(store, { growing: true });
  const frame = toFrame(8);
  const target = { frame, subject: { kind: "entity", guid }, path: "queue.depth" } as const;
  const pins = [await takePin(pinSourceOf(recording), target)];
  const view = { ...DEFAULT_VIEW, frame, entity: guid };
  const whole = await makeLink({ recording, source: store }, {}, { view, pins, notes: [] });
  const { link } = await embedSlice(recording, whole);
  for (let later = 9; later < 20; later++) writer.add(queue(later, depth + 1));
  await writer.finish(MANIFEST);
  return { link, bytes: store.bytes() };
}

const [ours, other] = [await liveSession(1), await liveSession(2)];
const verify = async (bytes: Uint8Array, name: string, link = ours.link) =>
  createVerifier({ files: [await openableFrom(bytesSource(bytes, name))] })(`#${encodeLink(link)}`);

it("verifies a link from a live session against its finished recording, under any name", async () => {
  for (const name of ["live.mcap", "renamed.mcap"])
    expect(await verify(ours.bytes, name)).toMatchObject({ status: "verified", frame: 8 });
});

it("fails it against another session, or with another session's slice", async () => {
  expect(await verify(other.bytes, "live.mcap")).toMatchObject({ status: "failed" });
  const forged = { ...ours.link, data: { ...ours.link.data, slice: other.link.data.slice } };
  expect((await verify(ours.bytes, "live.mcap", forged)).message).toContain("slice disagrees");
});
