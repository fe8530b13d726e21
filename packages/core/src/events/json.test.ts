import { anyEvent } from "@dreamscope/fixtures/testing/any-event";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import type { z } from "zod";
import { shortestFloat32, stringifyExact } from "../exact-json";
import { InputError } from "../input-error";
import { EVENT_SCHEMAS } from "./event";
import { eventFromJson, eventToLine } from "./json";

const body = {
  type: "body",
  frame: 3,
  guid: "0x5000000a",
  place: { cell: "0xA9B40147", x: 0.48, y: -0, z: "NaN" },
};
const many = { numRuns: Math.max(600, fc.readConfigureGlobal().numRuns ?? 0) };

describe("an event as a line of JSON", () => {
  it("has ids in hex, floats in their shortest form, and keeps -0 and NaN", () => {
    expect(eventToLine(eventFromJson(body))).toBe(
      '{"type":"body","frame":3,"provenance":"recorded","guid":"0x5000000A",' +
        '"place":{"cell":"0xA9B40147","x":0.48,"y":-0,"z":"NaN"},"cause":"tick"}',
    );
  });

  it("is what the schema encodes, and reads back bit for bit", () => {
    fc.assert(
      fc.property(anyEvent(), (event) => {
        const schema: z.ZodType = EVENT_SCHEMAS[event.type];
        const line = eventToLine(event);
        expect(JSON.parse(line)).toEqual(JSON.parse(stringifyExact(schema.encode(event))));
        expect(eventFromJson(JSON.parse(line))).toEqual(event);
      }),
      many,
    );
  });

  it.each([
    [{ frame: 1 }, 'no "type"'],
    [{ type: "toString" }, 'unknown event type "toString"'],
    [{ ...body, guid: "Lugian" }, "body event: guid: "],
    [{ ...body, place: { cell: 1, x: 0, y: 0 } }, "body event: place.z: "],
    [{ ...body, frame: -1 }, "body event: frame: "],
  ])("names the field at fault in %j", (json, message) => {
    expect(() => eventFromJson(json)).toThrow(InputError);
    expect(() => eventFromJson(json)).toThrow(message);
  });
});

describe("the shortest float32", () => {
  it("reads back exactly, in as few digits as any decimal that does", () => {
    const floats = fc.oneof(
      fc.float({ noNaN: true, noDefaultInfinity: true }),
      fc.integer({ min: -2e9, max: 2e9 }).map((whole) => Math.fround(whole / 9973_001)),
    );
    fc.assert(
      fc.property(floats, (value) => {
        fc.pre(value !== 0);
        const candidates = [6, 7, 8, 9].map((digits) => Number(value.toPrecision(digits)));
        expect(shortestFloat32(value)).toBe(candidates.find((candidate) => Math.fround(candidate) === value));
      }),
      { numRuns: 5000 },
    );
  });
});
