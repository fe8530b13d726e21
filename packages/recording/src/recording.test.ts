import { createHash } from "node:crypto";
import { decompress } from "@bokuweb/zstd-wasm";
import { InputError, LIMITS, toFrame, type WorldEvent, worldFrom } from "@dreamscope/core";
import { anyEvent, anyEventStream } from "@dreamscope/fixtures/testing/any-event";
import { McapIndexedReader, McapStreamReader } from "@mcap/core";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { blobSource, createMemoryStore, createWriter, openRecording, writeRecording } from "./index";
import {
  bodyAt,
  envelopeAt,
  eventsOf,
  IDLER,
  manifestOf,
  meteredSource,
  RUNNER,
  relay,
  TIGHT,
  trueWorld,
} from "./testing/recordings";

const recordingOf = async (events: readonly WorldEvent[], manifest = manifestOf()) =>
  openRecording(await writeRecording(events, manifest, TIGHT));

const framesOf = (count: number) => Array.from({ length: count }, (_, frame) => toFrame(frame));

describe("a recording", () => {
  it("gives every event back bit for bit, with geometry apart", async () => {
    const anyGeometry = fc.array(anyEvent(["cell", "object", "placement"]), { maxLength: 6 });
    const property = fc.asyncProperty(anyEventStream(), anyGeometry, async (events, geometry) => {
      const recording = await recordingOf([...events.slice(0, 5), ...geometry, ...events.slice(5)]);
      expect(await eventsOf(recording)).toEqual(events);
      expect(await recording.geometry()).toEqual(geometry);
      expect(recording).toMatchObject({
        eventCount: events.length + geometry.length,
        finished: true,
        warnings: [],
      });
    });
    await fc.assert(property);
  });

  it("shows the same frame by play, by jump and by stepping back", async () => {
    const property = fc.asyncProperty(anyEventStream(), fc.array(fc.nat(100)), async (events, jumps) => {
      const recording = await recordingOf(events);
      const play = framesOf(recording.frames);
      for (const frame of [...play, ...play.toReversed(), ...jumps.map(toFrame)]) {
        expect(await recording.worldAt(frame)).toEqual(trueWorld(events, frame));
      }
    });
    await fc.assert(property);
  });

  it("steps back through long chunks as it stepped forward", async () => {
    const events = relay(1500);
    const recording = await openRecording(
      await writeRecording(events, manifestOf(), { chunkEvents: 400, keyframeEvents: 700 }),
    );
    const back = framesOf(1500).reverse();
    for (const frame of [...back, ...[900, 700, 880, 650, 1499].map(toFrame)]) {
      expect(await recording.worldAt(frame)).toEqual(trueWorld(events, frame));
    }
  });

  it("steps through a frame one event at a time, across the chunks that split it", async () => {
    const crowded = Array.from({ length: 40 }, (_, index) => bodyAt(3, index));
    const events = [bodyAt(0, 99), ...crowded, bodyAt(4, 77)];
    const recording = await recordingOf(events);
    expect(await recording.eventsAt(toFrame(3))).toEqual(crowded);
    for (let applied = 45; applied >= 0; applied--) {
      const world = worldFrom(events.slice(0, 1 + Math.min(applied, 40)));
      expect(await recording.worldAt(toFrame(3), applied)).toEqual(world);
    }
  });

  it("answers seeks that are under way together", async () => {
    const events = relay(200);
    const recording = await recordingOf(events);
    const frames = fc.sample(fc.nat(199), 80).map(toFrame);
    const worlds = await Promise.all(frames.map((frame) => recording.worldAt(frame)));
    expect(worlds).toEqual(frames.map((frame) => trueWorld(events, frame)));
  });

  it("hands out worlds that the caller may change, in which idle entities stay the same objects", async () => {
    const recording = await openRecording(
      await writeRecording([bodyAt(0, 1, IDLER), bodyAt(1, 2), bodyAt(2, 3)], manifestOf()),
    );
    const before = await recording.worldAt(toFrame(1));
    const idler = before.entities.get(IDLER);
    before.entities.clear();
    const after = await recording.worldAt(toFrame(2));
    expect(after.entities.size).toBe(2);
    expect(after.entities.get(IDLER)).toBe(idler);
  });

  it("reads a range of frames, and only the chunks with the types asked for", async () => {
    const marker: WorldEvent = { type: "marker", ...envelopeAt(3000), kind: "note", label: "end" };
    const source = meteredSource(
      await writeRecording([...relay(3000), marker], manifestOf(), { chunkEvents: 100 }),
    );
    const recording = await openRecording(source);
    expect(await eventsOf(recording, { from: 150, to: 1249 })).toEqual(relay(1250).slice(150));
    source.bytesRead = 0;
    expect(await eventsOf(recording, {}, ["marker"])).toEqual([marker]);
    expect(source.bytesRead).toBeLessThan(500);
  });

  it("spends nothing on empty frames", async () => {
    const far = LIMITS.frames.most;
    const bytes = await writeRecording([bodyAt(0, 1), bodyAt(far, 2)], manifestOf());
    const recording = await openRecording(blobSource(new Blob([bytes.slice()])));
    expect(bytes.length).toBeLessThan(30_000);
    expect(recording.frames).toBe(far + 1);
    expect(await recording.neighbour(toFrame(0), 1)).toBe(far);
    expect(await recording.neighbour(toFrame(far), -1)).toBe(0);
    expect(await recording.neighbour(toFrame(far), 1)).toBeNull();
    expect([...(await recording.activity({ from: 0, to: far }, 3))]).toEqual([1, 0, 1]);
    expect((await recording.worldAt(toFrame(far - 1))).entities.get(RUNNER)?.body?.place.x).toBe(1);
  });

  it("is read by MCAP's own readers, by index and as a stream", async () => {
    const bytes = await writeRecording(relay(50), manifestOf(), TIGHT);
    const decompressHandlers = { zstd: (buffer: Uint8Array) => decompress(buffer) };
    const readable = {
      size: async () => BigInt(bytes.length),
      read: async (offset: bigint, size: bigint) => bytes.subarray(Number(offset), Number(offset + size)),
    };
    const indexed = await McapIndexedReader.Initialize({ readable, decompressHandlers });
    const frames: number[] = [];
    for await (const { sequence } of indexed.readMessages({ topics: ["/events"], validateCrcs: true }))
      frames.push(sequence);
    expect(frames).toEqual(framesOf(50).filter((frame) => frame % 4 === 0));

    const stream = new McapStreamReader({ decompressHandlers, validateCrcs: true });
    stream.append(bytes);
    let messages = 0n;
    for (let record = stream.nextRecord(); record; record = stream.nextRecord())
      if (record.type === "Message") messages++;
    expect([stream.done(), messages]).toEqual([true, indexed.statistics?.messageCount]);
  });
});

describe("a recording's clock", () => {
  it("follows the frame rate", async () => {
    const recording = await recordingOf(relay(200));
    for (const frame of framesOf(200))
      expect(await recording.frameAt((await recording.timeAt(frame)) ?? -1)).toBe(frame);
    expect([await recording.timeAt(toFrame(45)), await recording.frameAt(1e9)]).toEqual([1.5, 199]);
  });

  it("follows the events where frames are uneven", async () => {
    const events = relay(30).map((event) =>
      event.frame % 7 === 2 ? { ...event, time: event.frame ** 2 } : event,
    );
    const recording = await recordingOf(events, manifestOf({ frameRate: null }));
    const times = await Promise.all([1, 2, 8, 9, 29].map((frame) => recording.timeAt(toFrame(frame))));
    expect(times).toEqual([null, 4, 4, 81, 529]);
    expect(await Promise.all([0, 80, 81, 1e6].map(recording.frameAt))).toEqual([0, 2, 9, 23]);
  });

  it("is unknown where the source has none", async () => {
    const recording = await recordingOf(relay(9), manifestOf({ frameRate: null }));
    expect([await recording.timeAt(toFrame(5)), await recording.frameAt(1)]).toEqual([null, null]);
  });
});

describe("a recording's id", () => {
  const idOf = async (events: WorldEvent[], manifest = manifestOf()) =>
    (await recordingOf(events, manifest)).id;
  const hashOf = (bytes: Uint8Array) => createHash("sha256").update(bytes).digest("hex");

  it("comes with the same bytes each time, and from writing what was read", async () => {
    const property = fc.asyncProperty(anyEventStream(), async (events) => {
      const bytes = await writeRecording(events, manifestOf(), TIGHT);
      const again = await writeRecording(await eventsOf(await openRecording(bytes)), manifestOf(), TIGHT);
      expect(hashOf(again)).toBe(hashOf(bytes));
    });
    await fc.assert(property);
  });

  it("ignores names, and changes with one bit of one event or with the clock", async () => {
    const id = await idOf([bodyAt(0, 0)]);
    expect(id).toMatch(/^[0-9a-f]{64}$/);
    expect(
      await idOf([bodyAt(0, 0)], manifestOf({ title: "other.pcap", warnings: ["other.pcap is cut"] })),
    ).toBe(id);
    expect(await idOf([bodyAt(0, -0)])).not.toBe(id);
    expect(await idOf([bodyAt(0, 0)], manifestOf({ frameRate: 60 }))).not.toBe(id);
  });
});

describe("a writer", () => {
  it("lets a reader follow it, flush by flush, to the id that it returns", async () => {
    const property = fc.asyncProperty(
      anyEventStream(50),
      fc.integer({ min: 1, max: 7 }),
      async (events, every) => {
        const store = createMemoryStore();
        const writer = await createWriter(store, { title: "Live", spacing: TIGHT });
        const live = await openRecording(store, { growing: true });
        for (const [index, event] of events.entries()) {
          writer.add(event);
          if (index % every > 0) continue;
          await writer.flush();
          expect(await live.refresh()).toBe(true);
          expect(live).toMatchObject({
            id: null,
            eventCount: index + 1,
            warnings: [],
            manifest: { title: "Live" },
          });
          expect(await live.worldAt(event.frame)).toEqual(worldFrom(events.slice(0, index + 1)));
          expect((await live.directory()).types[event.type]).toBeGreaterThan(0);
        }
        const id = await writer.finish(manifestOf());
        expect([await live.refresh(), await live.refresh(), live.id]).toEqual([true, false, id]);
        expect(await eventsOf(live)).toEqual(events);
        expect(await live.directory()).toEqual(await (await recordingOf(events)).directory());
      },
    );
    await fc.assert(property);
  });

  it("writes to a slow sink in order, one write at a time", async () => {
    const store = createMemoryStore();
    let busy = false;
    const write = async (bytes: Uint8Array) => {
      expect(busy).toBe(false);
      busy = true;
      await new Promise((resolve) => setImmediate(resolve));
      busy = false;
      store.write(bytes);
    };
    const writer = await createWriter({ write }, { title: "Test", frameRate: 30, spacing: TIGHT });
    for (const event of relay(40)) writer.add(event);
    await writer.finish(manifestOf());
    expect(store.bytes()).toEqual(await writeRecording(relay(40), manifestOf(), TIGHT));
  });

  it("reports a full sink, and leaves what was written readable", async () => {
    const store = createMemoryStore();
    let room = 5;
    const write = async (bytes: Uint8Array) =>
      room-- === 0 ? Promise.reject(new Error("disk full")) : store.write(bytes);
    const writer = await createWriter({ write }, { spacing: { chunkEvents: 4 } });
    for (const event of relay(40)) writer.add(event);
    await expect(writer.drain()).rejects.toThrow("disk full");
    await expect(writer.finish(manifestOf())).rejects.toThrow("disk full");
    expect(await eventsOf(await openRecording(store))).toEqual(relay(12));
  });

  it("refuses a first event before frame 0", async () => {
    const writer = await createWriter(createMemoryStore());
    expect(() => writer.add({ ...bodyAt(0, 1), frame: -1 })).toThrow("frame -1 cannot follow frame 0");
  });

  it.each([
    [4, "frames never go down"],
    [5.5, "frames never go down"],
    [1e12, "over the limit of 2,000,000,000 frames"],
  ])("refuses frame %d after frame 5, and goes on", async (frame, reason) => {
    const store = createMemoryStore();
    const writer = await createWriter(store);
    writer.add(bodyAt(5, 1));
    expect(() => writer.add(bodyAt(frame, 2))).toThrow(InputError);
    expect(() => writer.add(bodyAt(frame, 2))).toThrow(reason);
    await writer.finish(manifestOf());
    expect(await eventsOf(await openRecording(store))).toEqual([bodyAt(5, 1)]);
  });
});
