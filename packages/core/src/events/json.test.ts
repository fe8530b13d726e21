import { anyEvent } from "@dreamscope/fixtures/testing/any-event";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import type { z } from "zod";
import { shortestFloat32, stringifyExact } from "../exact-json";
import { InputError } from "../input-error";
import { EVENT_SCHEMAS, type EventType, isGeometry } from "./event";
import { adoptEvent, eventFromJson, eventToLine } from "./json";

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

describe("the fast reader", () => {
  it("takes every line that we write with finite numbers, geometry apart", () => {
    fc.assert(
      fc.property(anyEvent(), (event) => {
        const line = eventToLine(event);
        fc.pre(!isGeometry(event) && !/NaN|Infinity/.test(line));
        expect(adoptEvent(JSON.parse(line))).toEqual(event);
      }),
      many,
    );
  });

  const odd = fc.oneof(
    fc.jsonValue({ maxDepth: 1 }),
    fc.constantFrom(
      undefined,
      -1,
      0.5,
      2 ** 31,
      2 ** 32,
      2 ** 53,
      1e300,
      "0x",
      "0xG",
      "0x123456789",
      "0X1",
      "NaN",
    ),
  );

  function spoil(json: Record<string, unknown>, path: readonly number[], value: unknown): void {
    const keys = Object.keys(json).filter((key) => key !== "type");
    const key = keys[(path[0] ?? 0) % keys.length] ?? "stray";
    const inner = json[key];
    if (path.length > 1 && typeof inner === "object" && inner)
      spoil(inner as typeof json, path.slice(1), value);
    else json[key] = value;
  }

  it("agrees with the schema on a spoiled line, and leaves what it gives up on meaning the same", () => {
    const verdicts = new Set<string>();
    fc.assert(
      fc.property(
        anyEvent(),
        fc.array(fc.nat(), { minLength: 1, maxLength: 3 }),
        odd,
        (event, path, value) => {
          const spoiled = JSON.parse(eventToLine(event));
          spoil(spoiled, path, value);
          const text = stringifyExact(spoiled);
          const judge = (json: unknown) => EVENT_SCHEMAS[event.type as EventType].safeParse(json).data;
          const [expected, json] = [judge(JSON.parse(text)), JSON.parse(text)];
          const adopted = adoptEvent(json);
          expect(adopted ?? judge(json)).toEqual(expected);
          verdicts.add(`${Boolean(adopted)} ${Boolean(expected)}`);
        },
      ),
      many,
    );
    expect([...verdicts].sort()).toEqual(["false false", "false true", "true true"]);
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
