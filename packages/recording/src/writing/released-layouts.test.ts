// Stands in for a later release: it adds to the event types before anything has read their layout.
import { readFileSync } from "node:fs";
import { toFrame } from "@dreamscope/core";
import { simulate } from "@dreamscope/fixtures";
import fc from "fast-check";
import { describe, expect, it, vi } from "vitest";
import { packEvents, unpackEvents } from "../packing/pack-events";
import { openRecording } from "../recording";
import { MEASURE_NAMES } from "../summaries/summariser";
import released from "./released-layouts.json" with { type: "json" };
import { writeRecording } from "./writer";

const WIDE = await vi.hoisted(async () => {
  const { z } = await import("zod");
  const { EVENT_SCHEMAS, EVENT_TYPES } = await import("../../../core/src/events/event");
  const { max: float, anchor: place } = EVENT_SCHEMAS.leash.shape;
  const { type, frame, provenance, time, source, record, ...body } = EVENT_SCHEMAS.body.shape;
  const envelope = { frame, provenance, time, source, record };
  const { stamps } = EVENT_SCHEMAS.position.shape;
  const names = Array.from({ length: 70 }, (_, index) => `field${index}`);
  const wide = Object.fromEntries(names.map((name, index) => [name, index % 2 ? float : place]));

  Object.assign(EVENT_SCHEMAS, {
    body: z.object({ type, ...envelope, lean: float, ...body, ...wide }),
    position: EVENT_SCHEMAS.position.extend({ stamps: stamps.unwrap().extend({ tide: float }).optional() }),
    weather: z.object({ type, ...envelope, ...wide, inner: z.object(wide).optional(), rain: float.unwrap() }),
  });
  EVENT_TYPES.unshift("weather");
  return names;
});

const stored = await openRecording(
  new Uint8Array(
    readFileSync(new URL("../../../../fixtures/released/0.1.0/teleports.mcap", import.meta.url)),
  ),
);
const { manifest, events: played } = simulate("teleports");
const events = [...played];
const at = { frame: toFrame(0), provenance: "recorded" };

async function readAll(recording) {
  const all = [];
  for await (const batch of recording.read()) all.push(...batch);
  return all;
}

describe("a release with more fields and event types", () => {
  it("gives a scenario the id that 0.1.0 gave it", async () => {
    const recording = await openRecording(await writeRecording(events, manifest));
    expect(recording.id).toBe(stored.id);
    expect(await readAll(recording)).toEqual(events);
  });

  const change = (kind, fields) => (event) => (event.type === kind ? { ...event, ...fields(event) } : event);
  it.each([
    ["a field", events.map(change("body", () => ({ lean: 0.5 })))],
    ["a field past the first mask", events.map(change("body", () => ({ field69: 0.5 })))],
    [
      "a field of a field",
      events.map(change("position", ({ stamps }) => ({ stamps: stamps && { ...stamps, tide: 2 } }))),
    ],
    ["a type", [{ type: "weather", ...at, rain: 1 }, ...events]],
  ])("keeps %s that is used, under another id", async (_, richer) => {
    const recording = await openRecording(await writeRecording(richer, manifest));
    expect(recording.id).not.toBe(stored.id);
    expect(await readAll(recording)).toEqual(richer);
  });

  it("only appends measures, since a series is stored by its measure's number", () => {
    for (const { measures } of Object.values(released))
      expect(MEASURE_NAMES.slice(0, measures.length)).toEqual(measures);
  });
});

describe("a struct of more than 30 members", () => {
  const value = fc.constantFrom(0, 1.5, -2);
  const anyPlace = fc.record({ cell: fc.nat(3), x: value, y: value, z: value });
  const members = Object.fromEntries(WIDE.map((name, index) => [name, index % 2 ? value : anyPlace]));
  const some = fc.record(members, { requiredKeys: [] });

  it("comes back bit for bit, as an event and within one", () => {
    const weather = fc
      .tuple(some, some, value)
      .map(([own, inner, rain]) => ({ type: "weather", ...at, ...own, inner, rain }));
    const property = fc.property(fc.array(weather, { maxLength: 4 }), (list) => {
      const twice = [...list, ...list.slice(-1)];
      expect(unpackEvents(packEvents(twice))).toEqual(twice);
    });
    fc.assert(property, { numRuns: 30 });
  });

  it("is refused without a required member, however late that stands", async () => {
    await expect(writeRecording([{ type: "weather", ...at }], manifest)).rejects.toThrow('lacks its "rain"');
  });
});
