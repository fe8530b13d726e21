import { eventToLine, guidOf, InputError, LIMITS, toFrame, worldFrom } from "@dreamscope/core";
import fc from "fast-check";
import { deflateSync, inflateSync } from "fflate";
import { describe, expect, it } from "vitest";
import { RUNNER } from "../testing/links";
import { BYSTANDER, CORPSE, PLAYER, street } from "../testing/street";
import { DEFAULT_VIEW } from "../view";
import type { SliceChoice } from "./choice";
import { cutSlice, sliceDisagreement } from "./cut";
import { packSlice, unpackSlice } from "./packing";
import { suggestChoice } from "./suggest";

const recording = await street();
const CHOICE: SliceChoice = { range: { from: 50, to: 60 }, guids: [RUNNER], geometry: [], sources: true };
const cut = (changes: Partial<SliceChoice> = {}) => cutSlice(recording, { ...CHOICE, ...changes });
const textOf = async (changes?: Partial<SliceChoice>) =>
  unpackSlice(packSlice(await cut(changes)))
    .events.map(eventToLine)
    .join("\n");

function withBody(plain: Uint8Array, stated = plain.length): Uint8Array {
  const bytes = Uint8Array.from([1, 0, 0, 0, 0, ...deflateSync(plain)]);
  new DataView(bytes.buffer).setUint32(1, stated, true);
  return bytes;
}

describe("a slice", () => {
  it("rebuilds the chosen entity exactly, with what it had before the range", async () => {
    const { events } = unpackSlice(packSlice(await cut()));
    const truth = (await recording.worldAt(toFrame(60))).entities.get(RUNNER);
    expect(truth?.queue?.frame).toBe(0);
    expect(worldFrom(events).entities.get(RUNNER)).toEqual(truth);
  });

  it("holds only what was chosen", async () => {
    const guidsIn = async (changes?: Partial<SliceChoice>) =>
      new Set((await cut(changes)).events.map(guidOf));
    expect(await guidsIn()).toEqual(new Set([RUNNER]));
    expect(await guidsIn({ player: PLAYER })).toEqual(new Set([RUNNER, PLAYER]));
    expect(await textOf({ sources: false })).not.toContain("[move]");
  });

  it("holds log lines with unknown tags only on request", async () => {
    expect(await textOf({ collision: true })).not.toContain("hunter2");
    expect(await textOf({ unknownLines: true })).toContain("hunter2");
  });

  it("can have players' names replaced, in items and log lines too", async () => {
    const guids = [RUNNER, CORPSE];
    expect(await textOf({ guids })).toMatch(/Ash Runner.*Birch/s);
    const text = await textOf({ guids, replaceNames: true });
    expect(text).not.toMatch(/Runner|Birch|Ash\b/);
    expect(text).toContain("Corpse of Player 50000002");
    expect(text).toContain("Player 5000000A passes Ashby");
  });

  it("is suggested as three seconds that reach every pin", async () => {
    const view = { ...DEFAULT_VIEW, frame: toFrame(100), entity: RUNNER };
    expect(await suggestChoice(recording, { view, pins: [] })).toMatchObject({
      range: { from: 40, to: 130 },
      guids: [RUNNER],
      player: PLAYER,
    });
    const pin = {
      frame: toFrame(7),
      subject: { kind: "entity", guid: BYSTANDER },
      path: "body.x",
      value: 0,
    } as const;
    expect(await suggestChoice(recording, { view, pins: [pin] })).toMatchObject({
      range: { from: 7, to: 130 },
      guids: [RUNNER, BYSTANDER],
    });
  });

  it("agrees with its recording, and with no other", async () => {
    const slice = await cut({ replaceNames: true });
    expect(await sliceDisagreement(slice, recording)).toBeUndefined();
    expect(await sliceDisagreement(slice, await street(0.11))).toMatch(/body event of frame 49/);
    expect(await sliceDisagreement({ ...slice, events: slice.events.slice(0, -1) }, recording)).toMatch(
      /frame 60/,
    );
  });
});

describe("a bad slice", () => {
  it("is refused when it would inflate past the limit, whatever length it states", () => {
    const bomb = new Uint8Array(LIMITS.sliceBytes.most + 1);
    expect(() => unpackSlice(withBody(bomb))).toThrow(/over the limit of 16,777,216 bytes/);
    expect(() => unpackSlice(withBody(bomb, 100))).toThrow(/inflates past/);
  });

  it("is refused when it holds more than its choice says", async () => {
    const smuggled = packSlice({ ...(await cut({ guids: [RUNNER, BYSTANDER] })), choice: CHOICE });
    expect(() => unpackSlice(smuggled)).toThrow(/outside its own choice/);
  });

  it("is refused wherever it is cut", async () => {
    const bytes = packSlice(await cut());
    for (let length = 0; length < bytes.length; length++) {
      expect(() => unpackSlice(bytes.subarray(0, length))).toThrow(InputError);
    }
  });

  it("gives events or a clear error when its content is corrupted", async () => {
    const plain = inflateSync(packSlice(await cut()).subarray(5));
    fc.assert(
      fc.property(fc.nat(plain.length - 1), fc.nat(255), (at, byte) => {
        try {
          expect(unpackSlice(withBody(plain.with(at, byte))).events.length).toBeLessThan(plain.length);
        } catch (error) {
          expect(error).toBeInstanceOf(InputError);
        }
      }),
    );
  });
});
