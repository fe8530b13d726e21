import {
  type Manifest,
  placeIn,
  toCellId,
  toFrame,
  toGuid,
  type World,
  type WorldEvent,
  worldFrom,
} from "@dreamscope/core";
import type { Recording } from "../recording";
import { type ByteSource, bytesSource } from "../sources/source";
import type { Spacing } from "../writing/recorder";

/** Gives a few dozen events several chunks, keyframes and summaries. */
export const TIGHT: Partial<Spacing> = { chunkEvents: 4, keyframeEvents: 8, summaryEvents: 20 };

export const RUNNER = toGuid(0x80000001);
export const IDLER = toGuid(0x80000002);
const PLAYER = toGuid(0x50000001);

export const manifestOf = (fields: Partial<Manifest> = {}): Manifest => ({
  title: "Test",
  frameRate: 30,
  frames: 0,
  durationSeconds: null,
  sources: [],
  options: {},
  assumptions: [],
  warnings: [],
  ...fields,
});

export const envelopeAt = (frame: number) => ({ frame: toFrame(frame), provenance: "simulated" as const });
const placeAt = (x: number) => placeIn(toCellId(0xa9b40001), { x, y: 10, z: 0 });

export const bodyAt = (frame: number, x: number, guid = RUNNER): WorldEvent => ({
  type: "body",
  ...envelopeAt(frame),
  guid,
  place: placeAt(x),
  cause: "tick",
});

/** Three entities that take turns to move, so that losing any event changes the next frames' worlds. */
export const relay = (frames: number): WorldEvent[] =>
  Array.from({ length: frames }, (_, frame) =>
    bodyAt(frame, Math.sin(frame) * 90, [RUNNER, IDLER, PLAYER][frame % 3]),
  );

export const trueWorld = (events: readonly WorldEvent[], frame: number): World =>
  worldFrom(events.filter((event) => event.frame <= frame));

export async function eventsOf(
  recording: Recording,
  ...query: Parameters<Recording["read"]>
): Promise<WorldEvent[]> {
  const batches: (readonly WorldEvent[])[] = [];
  for await (const batch of recording.read(...query)) batches.push(batch);
  return batches.flat();
}

export function meteredSource(bytes: Uint8Array): ByteSource & { bytesRead: number } {
  const source = bytesSource(bytes);
  return {
    ...source,
    bytesRead: 0,
    read(offset, length) {
      this.bytesRead += length;
      return source.read(offset, length);
    },
  };
}
