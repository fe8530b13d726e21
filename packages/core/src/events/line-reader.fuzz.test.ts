import { anyEvent } from "@dreamscope/fixtures/testing/any-event";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import type { EventType } from "./event";
import { eventFromJson, eventToLine, readEventLine } from "./json";

const FREQUENT: EventType[] = [
  "body",
  "step",
  "position",
  "route",
  "queue",
  "leash",
  "presence",
  "entity",
  "identity",
  "physics",
  "motion",
  "command",
];
const many = { numRuns: Math.max(600, fc.readConfigureGlobal().numRuns ?? 0) };
const isPlain = (line: string) => !/NaN|Infinity|[^ -~]/.test(line);
const lines = anyEvent(FREQUENT).map(eventToLine).filter(isPlain);

function bySchema(line: string) {
  try {
    return eventFromJson(JSON.parse(line));
  } catch {
    return undefined;
  }
}

describe("the line reader", () => {
  it("takes every plain line of a frequent type, whatever the order of its keys", () => {
    const property = fc.property(lines, (line) => {
      expect(readEventLine(line)).toBeDefined();
      expect(readEventLine(line)).toEqual(bySchema(line));
      const { type, ...rest } = JSON.parse(line);
      const reversed = JSON.stringify({ type, ...Object.fromEntries(Object.entries(rest).reverse()) });
      expect(readEventLine(reversed)).toEqual(bySchema(reversed));
    });
    fc.assert(property, many);
  });

  it("reads any spelling of a number as JSON.parse does", () => {
    const numbers = fc.stringMatching(/^-?(0|[1-9]\d{0,17})(\.\d{1,24})?([eE][+-]?\d{1,2})?$/);
    const property = fc.property(numbers, (number) => {
      const line = `{"type":"physics","frame":1,"time":${number},"guid":7,"state":"0x0"}`;
      expect(readEventLine(line)?.time).toBe(JSON.parse(number));
    });
    fc.assert(property, many);
  });

  it("gives up on a damaged line, unless the schema reads it alike", () => {
    const junk = fc.string({ unit: fc.constantFrom(...'0019-+.eE"\\,:{}[] x\0é'), maxLength: 2 });
    const verdicts = new Set<boolean>();
    const property = fc.property(lines, fc.nat(10_000), fc.nat(2), junk, (line, offset, removed, added) => {
      const at = offset % line.length;
      for (const damaged of [
        line.slice(0, at) + added + line.slice(at + removed),
        line.slice(0, at),
        line + added,
      ]) {
        const event = readEventLine(damaged);
        if (event) expect(event).toEqual(bySchema(damaged));
        verdicts.add(Boolean(event));
      }
    });
    fc.assert(property, many);
    expect(verdicts.size).toBe(2);
  });
});
