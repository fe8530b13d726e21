import { EVENT_TYPES, InputError, toFrame, toGuid, type WorldEvent } from "@dreamscope/core";
import { anyEvent } from "@dreamscope/fixtures/testing/any-event";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { ByteWriter, toJsonBytes } from "./bytes";
import { compilePacking, EventPacker, packingLayout } from "./event-packing";
import { packEvents, unpackEvents } from "./pack-events";

const leash: WorldEvent = {
  type: "leash",
  frame: toFrame(7),
  provenance: "recorded",
  guid: toGuid(0x80000001),
  armed: true,
  max: 50,
};

function replacing(bytes: Uint8Array, from: string, to: string): Uint8Array {
  const text = Buffer.from(bytes).toString("latin1");
  expect(text).toContain(from);
  return Buffer.from(text.replace(from, to), "latin1");
}

describe("packed events", () => {
  it.each(EVENT_TYPES)("give %s events back bit for bit", (type) => {
    const property = fc.property(fc.array(anyEvent([type]), { maxLength: 6 }), (events) => {
      expect(unpackEvents(packEvents(events))).toEqual(events);
    });
    fc.assert(property);
  });

  it("keep the order of mixed types and frames", () => {
    const property = fc.property(fc.array(anyEvent(), { maxLength: 40, size: "max" }), (events) => {
      expect(unpackEvents(packEvents(events))).toEqual(events);
    });
    fc.assert(property);
  });

  it("cost three bytes for an event that repeats", () => {
    expect(packEvents([leash, leash]).length - packEvents([leash]).length).toBe(3);
  });

  it("read data whose layout has fewer members, in another order", () => {
    const layout = { ...packingLayout([]), types: { leash: { max: "f32", armed: "flag", guid: "id" } } };
    const out = new ByteWriter();
    out.varint(1);
    out.varint(toJsonBytes(layout).length);
    out.bytes(toJsonBytes(layout));
    out.varint(1);
    new EventPacker(compilePacking(layout), out).add(leash);
    expect(out.written).not.toEqual(packEvents([leash]));
    expect(unpackEvents(out.written)).toEqual([leash]);
  });

  it.each([
    ["type", '"leash"', '"tithe"', '"tithe" events'],
    ["field", '"max"', '"mix"', 'the field "mix"'],
    ["width", '"max":"f32"', '"max":"f16"', 'this form of "max"'],
    ["value", "recorded", "imagined", 'the provenance "imagined"'],
    ["version", "\u0001", "\u0002", "version 2"],
  ])("refuse a %s from a newer release by name", (_, from, to, named) => {
    const newer = replacing(packEvents([leash]), from, to);
    expect(() => unpackEvents(newer)).toThrow(`made by a newer Dreamscope: this one does not know ${named}`);
  });

  it("refuse every cut", () => {
    const bytes = packEvents(fc.sample(anyEvent(), 5));
    for (let length = 0; length < bytes.length; length++) {
      expect(() => unpackEvents(bytes.subarray(0, length))).toThrow(InputError);
    }
  });

  it("give whole events or an input error, whatever is changed", () => {
    const bytes = packEvents(fc.sample(anyEvent(["body", "queue", "route", "log", "cell"]), 30));
    const edits = fc.array(fc.tuple(fc.nat(bytes.length - 1), fc.nat(255)), { minLength: 1, maxLength: 3 });
    const outcomeOf = (mangled: Uint8Array): unknown => {
      try {
        // Packing throws a TypeError for an event that lacks a field or has an unknown value.
        return packEvents(unpackEvents(mangled));
      } catch (error) {
        return error;
      }
    };
    const property = fc.property(edits, (changes) => {
      const mangled = bytes.slice();
      for (const [offset, value] of changes) mangled[offset] = value;
      expect(outcomeOf(mangled)).toSatisfy(
        (outcome) => outcome instanceof Uint8Array || outcome instanceof InputError,
      );
    });
    fc.assert(property);
  });
});
