// The baseline: MCAP as its library writes and reads it, with one JSON message an event and zstd at its default level.
import { compress, decompress } from "@bokuweb/zstd-wasm";
import {
  applyEvent,
  createWorld,
  eventFromJson,
  eventToLine,
  keyframeEvents,
  type World,
  type WorldEvent,
} from "@dreamscope/core";
import { loadZstd } from "@dreamscope/recording";
import { McapIndexedReader, McapWriter } from "@mcap/core";
import type { FileSink } from "../cache";
import { adoptEvent } from "./adopt-event";
import { fileSource } from "./file-source";

const ZSTD_DEFAULT_LEVEL = 3;
const KEYFRAMES = "keyframes";
const encoder = new TextEncoder();
const decoder = new TextDecoder();

async function openMcap(path: string): Promise<McapIndexedReader> {
  await loadZstd();
  const source = fileSource(path);
  return McapIndexedReader.Initialize({
    readable: {
      size: async () => BigInt(await source.size()),
      read: (offset, length) => source.read(Number(offset), Number(length)),
    },
    decompressHandlers: { zstd: (bytes) => decompress(bytes) },
  });
}

/** A keyframe wherever one of our recordings has one. */
export async function keyframesAsIn(recording: string): Promise<KeyframeRule> {
  const frames = new Set<number>();
  for await (const { sequence } of (await openMcap(recording)).readMessages({ topics: ["/keyframe"] }))
    frames.add(sequence);
  return (frame) => frames.has(frame);
}

/** Says whether a keyframe comes before this frame, given the events since the last one and in it. */
export type KeyframeRule = (frame: number, since: number, lastSize: number) => boolean;

/** In the crowd, that is one to about 30,000 events. */
export const usualKeyframes: KeyframeRule = (_, since, lastSize) => since >= Math.max(8192, 6 * lastSize);

/** A message's time is its frame. A keyframe is one message, and a metadata record lists their frames. */
export async function writeJsonMcap(
  sink: FileSink,
  events: Iterable<WorldEvent>,
  isDue: KeyframeRule,
): Promise<void> {
  await loadZstd();
  let position = 0n;
  const writer = new McapWriter({
    writable: {
      position: () => position,
      async write(bytes) {
        sink.write(bytes);
        position += BigInt(bytes.length);
      },
    },
    compressChunk: (bytes) => ({ compression: "zstd", compressedData: compress(bytes, ZSTD_DEFAULT_LEVEL) }),
  });
  await writer.start({ profile: "", library: "baseline" });
  const channel = (topic: string): Promise<number> =>
    writer.registerChannel({ topic, schemaId: 0, messageEncoding: "json", metadata: new Map() });
  const [eventChannel, keyframeChannel] = [await channel("/events"), await channel("/keyframes")];
  const add = (channelId: number, frame: number, json: string): Promise<void> =>
    writer.addMessage({
      channelId,
      sequence: 0,
      logTime: BigInt(frame),
      publishTime: BigInt(frame),
      data: encoder.encode(json),
    });
  const world = createWorld();
  const keyframes: number[] = [];
  let [frame, since, lastSize] = [0, 0, 0];
  for (const event of events) {
    if (event.frame > frame && isDue(frame + 1, since, lastSize)) {
      const keyframe = keyframeEvents(world);
      await add(keyframeChannel, frame + 1, `[${keyframe.map(eventToLine)}]`);
      keyframes.push(frame + 1);
      [since, lastSize] = [0, keyframe.length];
    }
    frame = event.frame;
    since++;
    applyEvent(world, event);
    await add(eventChannel, event.frame, eventToLine(event));
  }
  await writer.addMetadata({ name: KEYFRAMES, metadata: new Map([[KEYFRAMES, JSON.stringify(keyframes)]]) });
  await writer.end();
}

const toEvent = (json: Record<string, unknown>): WorldEvent => adoptEvent(json) ?? eventFromJson(json);

export interface JsonMcap {
  worldAt(frame: number): Promise<World>;
  read(visit: (event: WorldEvent) => void): Promise<void>;
}

export async function openJsonMcap(path: string): Promise<JsonMcap> {
  const reader = await openMcap(path);
  let keyframes: number[] = [];
  for await (const { metadata } of reader.readMetadata())
    keyframes = JSON.parse(metadata.get(KEYFRAMES) ?? "[]");
  return {
    async worldAt(frame) {
      const startTime = BigInt(keyframes.findLast((keyframe) => keyframe <= frame) ?? 0);
      const world = createWorld();
      for await (const { data } of reader.readMessages({ startTime, endTime: BigInt(frame) })) {
        const json = JSON.parse(decoder.decode(data));
        if (!Array.isArray(json)) applyEvent(world, toEvent(json));
        else for (const each of json) applyEvent(world, toEvent(each));
      }
      return world;
    },
    async read(visit) {
      for await (const { data } of reader.readMessages({ topics: ["/events"] }))
        visit(toEvent(JSON.parse(decoder.decode(data))));
    },
  };
}
