import { InputError, toFrame } from "@dreamscope/core";
import { anyCut, anyDamage, damaged } from "@dreamscope/fixtures/testing/damage";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { CHUNK_KINDS, MESSAGE_HEAD } from "./container/chunk";
import { ChunkWriter } from "./container/chunk-writer";
import { loadHashes } from "./container/hashes";
import { createMemoryStore, GapError, openRecording, type Recording, writeRecording } from "./index";
import { contentsOf, spoiling } from "./testing/chunks";
import { eventsOf, manifestOf, RUNNER, relay, TIGHT, trueWorld } from "./testing/recordings";

const FRAMES = 48;
const WHOLE = { from: 0, to: FRAMES - 1 };
const events = relay(FRAMES);
const worlds = events.map(({ frame }) => trueWorld(events, frame));
const file = await writeRecording(events, manifestOf(), TIGHT);
const sound = await openRecording(file);
const contents = await contentsOf(file);
const eventChunks = contents.of("events");

const unlessRefused = (error: unknown) => {
  if (error instanceof InputError) return undefined;
  throw error;
};

/** Every frame is right or in a stated gap, and whatever is lost is warned of. Gives the frames that are right. */
async function expectHonest(recording: Recording) {
  const known: number[] = [];
  for (let frame = 0; frame < recording.frames; frame++) {
    const world = await recording.worldAt(toFrame(frame)).catch((error) => {
      expect(error).toBeInstanceOf(GapError);
      expect(recording.gaps.some(({ from, to }) => from <= frame && frame <= to)).toBe(true);
    });
    if (!world) continue;
    expect(world).toEqual(worlds[frame]);
    known.push(frame);
  }
  const read = await eventsOf(recording);
  expect(read).toEqual(read.map(({ frame }) => events[frame]));
  if (read.length < FRAMES || known.length < FRAMES) expect(recording.warnings).not.toEqual([]);
  return known;
}

const summariesOf = (recording: Recording) =>
  Promise.all([
    recording.directory(),
    recording.activity(WHOLE, 12),
    recording.lanes([RUNNER], WHOLE, 12),
    recording.series(RUNNER, "body.x", WHOLE, FRAMES),
  ]);

describe("a recording that is cut", () => {
  it("keeps every whole chunk, and says where it stops", async () => {
    const property = fc.asyncProperty(anyCut(file.length), async (cut) => {
      const recording = await openRecording(file.subarray(0, cut)).catch(unlessRefused);
      const whole = eventChunks.findLast(({ offset, length }) => offset + length <= cut);
      if (!recording) {
        expect(whole).toBeUndefined();
        return;
      }
      expect(await expectHonest(recording)).toHaveLength((whole?.content.to ?? -1) + 1);
      expect(recording.warnings).toEqual([expect.stringMatching(/stops at byte [\d,]+ of/)]);
      await summariesOf(recording);
    });
    await fc.assert(property);
  });
});

describe("a recording that is damaged", () => {
  it("never shows a wrong world, whichever bytes are changed, lost or gained", async () => {
    const outcomes = new Set<string>();
    const property = fc.asyncProperty(anyDamage(file.length), async (edits) => {
      const recording = await openRecording(damaged(file, edits)).catch(unlessRefused);
      if (!recording) {
        expect(Math.min(...edits.map(({ at }) => at))).toBeLessThan(eventChunks[0].offset);
        return;
      }
      const lost = FRAMES - (await expectHonest(recording)).length;
      // An edit of 600 bytes can touch two chunks, and a keyframe is two chunks from the next.
      expect(lost).toBeLessThanOrEqual(edits.length * 16);
      outcomes.add(lost > 0 ? "gap" : "whole");
      await summariesOf(recording);
    });
    await fc.assert(property);
    expect([...outcomes].sort()).toEqual(["gap", "whole"]);
  });

  it("loses only the stretch from a chunk to the next keyframe", async () => {
    const recording = await openRecording(spoiling(file, eventChunks[4]));
    await expect(recording.verify()).rejects.toThrow("does not match its hashes");
    expect(recording.gaps).toEqual([{ from: 16, to: 23 }]);
    expect(recording.warnings).toEqual(["The recording is damaged: frames 16 to 23 are a gap."]);
    // The keyframe that ends the gap is the world after its last frame.
    expect(await expectHonest(recording)).toEqual(
      events.map(({ frame }) => frame).filter((frame) => frame < 16 || frame >= 23),
    );
    expect(await eventsOf(recording)).toHaveLength(FRAMES - 4);
  });

  it.each(["keyframe", "lanes", "series", "directory"] as const)(
    "rebuilds every %s chunk from the events",
    async (kind) => {
      const recording = await openRecording(spoiling(file, ...contents.of(kind)));
      expect(await expectHonest(recording)).toHaveLength(FRAMES);
      expect(await summariesOf(recording)).toEqual(await summariesOf(sound));
      await recording.survey();
      expect(recording.warnings[0]).toMatch(`The ${kind} chunk at byte`);
    },
  );

  it("keeps its id and its events before junk of any length", async () => {
    const junk = fc.oneof(
      fc.uint8Array({ minLength: 1 }),
      fc.constantFrom(new Uint8Array(100_000), file, file.subarray(0, 2000)),
    );
    const property = fc.asyncProperty(junk, async (added) => {
      const recording = await openRecording(damaged(file, [{ at: file.length, removed: 0, added }]));
      expect([recording.id, await eventsOf(recording)]).toEqual([sound.id, events]);
      expect(recording.warnings).toHaveLength(1);
    });
    await fc.assert(property);
  });
});

describe("a recording whose writer was at fault", () => {
  const chunks = CHUNK_KINDS.flatMap((kind) => contents.of(kind)).sort((a, b) => a.offset - b.offset);
  const anyChunk = fc.noBias(fc.nat(chunks.length - 1));

  /** The hashes are right, so only the parsers stand between the content and the reader. */
  async function rewritten(index: number, change: (data: Uint8Array) => Uint8Array, label: object) {
    const store = createMemoryStore();
    const writer = new ChunkWriter(contents.opening, await loadHashes(), (bytes) => store.write(bytes));
    for (const [at, chunk] of chunks.entries()) {
      const data = (await contents.load(chunk))?.subarray(MESSAGE_HEAD) as Uint8Array;
      const content = at === index ? { ...chunk.content, ...label } : chunk.content;
      writer.add(content, [
        {
          frame: chunk.content[content.kind === "directory" ? "to" : "from"],
          data: at === index ? change(data) : data,
        },
      ]);
    }
    writer.close(contents.manifest);
    return store;
  }

  async function use(index: number, change: (data: Uint8Array) => Uint8Array, label = {}) {
    const recording = await openRecording(await rewritten(index, change, label)).catch(unlessRefused);
    if (!recording) return;
    for (const frame of [0, 9, 47, 30, 29, 17]) await recording.worldAt(toFrame(frame)).catch(unlessRefused);
    await eventsOf(recording).catch(unlessRefused);
    await summariesOf(recording).catch(unlessRefused);
  }

  it("is set up to give the sound recording when nothing is changed", async () => {
    expect((await openRecording(await rewritten(0, (data) => data, {}))).id).toBe(sound.id);
  });

  it("gives answers or a clear error, whatever a chunk holds", async () => {
    const property = fc.asyncProperty(anyChunk, anyDamage(120), (index, edits) =>
      use(index, (data) => damaged(data, edits)),
    );
    await fc.assert(property);
  });

  it("gives answers or a clear error, whatever a label claims", async () => {
    const claim = fc.tuple(
      fc.constantFrom("from", "to", "first", "events"),
      fc.oneof(fc.nat(60), fc.constantFrom(999_999, 2e9, 2 ** 50)),
    );
    const property = fc.asyncProperty(anyChunk, claim, (index, [name, value]) =>
      use(index, (data) => data, { [name]: value }),
    );
    await fc.assert(property);
  });
});
