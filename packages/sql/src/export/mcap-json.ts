import {
  EVENT_SCHEMAS,
  type EventType,
  eventToLine,
  FRAMES_PER_SECOND,
  type WorldEvent,
} from "@dreamscope/core";
import type { ByteSink, Recording } from "@dreamscope/recording";
import { McapWriter } from "@mcap/core";
import { z } from "zod";
import type { Work } from "../tables/tables";

/** Viewers make a column of each `type`, and have none for a union. So each field names the form that is written. */
function plainForm({ jsonSchema }: { jsonSchema: z.core.JSONSchema.BaseSchema }): void {
  const [first, second, third] = jsonSchema.anyOf ?? [];
  if (third || typeof first !== "object" || typeof second !== "object") return;
  // An id is always written as text. A float is text only where it is not finite.
  if (first.type === "string") delete jsonSchema.anyOf;
  Object.assign(jsonSchema, first.type === "string" ? first : { type: ["number", "string"] });
}

const nanoseconds = (seconds: number): bigint => BigInt(Math.round(seconds * 1e6)) * 1000n;

/** An MCAP with a topic for each event type, whose messages are the lines of the event log. */
export async function writeMcapJson(
  recording: Recording,
  sink: ByteSink,
  { signal, onProgress }: Work = {},
): Promise<void> {
  const encoder = new TextEncoder();
  const { title, frameRate, startTime = 0 } = recording.manifest;
  let size = 0n;
  const writer = new McapWriter({
    writable: {
      position: () => size,
      async write(bytes) {
        size += BigInt(bytes.length);
        await sink.write(bytes.slice());
      },
    },
  });
  const channels = new Map<EventType, number>();
  async function addChannel(type: EventType): Promise<number> {
    const schema = z.toJSONSchema(EVENT_SCHEMAS[type], {
      io: "input",
      target: "draft-7",
      override: plainForm,
    });
    const data = encoder.encode(JSON.stringify(schema));
    const schemaId = await writer.registerSchema({
      name: `dreamscope.${type}`,
      encoding: "jsonschema",
      data,
    });
    const channel = await writer.registerChannel({
      topic: `/${type}`,
      messageEncoding: "json",
      schemaId,
      metadata: new Map(),
    });
    channels.set(type, channel);
    return channel;
  }
  // MCAP orders by time, so an event with none takes its frame's, and the clock never goes back.
  let seconds = 0;
  async function add(event: WorldEvent): Promise<void> {
    const channelId = channels.get(event.type) ?? (await addChannel(event.type));
    const logTime = nanoseconds(startTime + seconds);
    const data = encoder.encode(eventToLine(event));
    await writer.addMessage({ channelId, sequence: event.frame, logTime, publishTime: logTime, data });
  }
  await writer.start({ profile: "", library: "dreamscope" });
  await writer.addMetadata({
    name: "recording",
    metadata: new Map([
      ["title", title],
      ["id", recording.id ?? ""],
    ]),
  });
  for (const event of await recording.geometry()) await add(event);
  for await (const batch of recording.read()) {
    signal?.throwIfAborted();
    for (const event of batch) {
      const time = Number.isFinite(event.time) ? event.time : undefined;
      seconds = Math.max(seconds, time ?? event.frame / (frameRate ?? FRAMES_PER_SECOND));
      await add(event);
    }
    onProgress?.((batch.at(-1)?.frame ?? 0) / recording.frames);
  }
  await writer.end();
}
