import { describe, expect, it } from "vitest";
import { isCutShort, readTaggedLine } from "./line";

const read = (line: string) => readTaggedLine(line, (tag) => tag === "resolve");
const valuesOf = (body: string) =>
  Object.fromEntries(read(`[x] ${body}`)?.fields.map(({ key, value }) => [key, value]) ?? []);

describe("a tagged line", () => {
  it.each([
    ["ok=True cp=n/a step=- at=2/5", { ok: true, cp: null, step: null, at: "2/5" }],
    [
      "winterp=1.0000 height=0,6000 pre=(1,50,−2,25,94,00)",
      { winterp: 1, height: 0.6, pre: [1.5, -2.25, 94] },
    ],
    [
      "q=(0,0,0,1) xy=(1,50,2,25) v=(−∞,NaN,2,50)",
      { q: [0, 0, 0, 1], xy: [1.5, 2.25], v: [Number.NEGATIVE_INFINITY, Number.NaN, 2.5] },
    ],
    ["v0=(   1.50,  -2.00,   0.00) r=∞", { v0: [1.5, -2, 0], r: "Infinity" }],
    ["cell=0xa1 cell=0xb2 winterp=1.0->0.5", { cell: "0xA1", cell2: "0xB2", winterp: 1, "winterp.to": 0.5 }],
    [
      "cp=cell=0x01,n=(0.0,0.0,1.0),d=-0.5 n=(0.0,0.6,0.8)->WALKABLE",
      { "cp.cell": "0x01", "cp.n": [0, 0, 1], "cp.d": -0.5, n: [0, 0.6, 0.8], "n.to": "WALKABLE" },
    ],
  ])("reads %s", (body, values) => {
    expect(valuesOf(body)).toEqual(values);
  });

  it.each([
    ["0:000> [resolve] a=1", "resolve"],
    ["May 23 10:15:30 PM [INFO] [resolve] a=1", "resolve"],
    ["half a line[resolve] a=1", "resolve"],
    ["[script] Someone said [resolve] secret=1", "script"],
    ["[chat] Someone says [resolve] secret=1", undefined],
    ["[General] Someone waves, secret=1", undefined],
    ['Someone says, "[resolve] secret=1"', undefined],
    ["\u001ec[resolve] secret=1", undefined],
    ["[INF] login account=someone", undefined],
    ["[10:15:30 ERR] [my-probe] depth=1", "my-probe"],
    ["[INF] [UM_RAW] depth=1", "UM_RAW"],
    ["account someone [x] secret=1", undefined],
    ["see [resolve] for more", undefined],
  ])("finds in %s the tag %s", (line, tag) => {
    expect(read(line)?.tag).toBe(tag);
  });

  it("is known to be cut by an open vector, or by an earlier line that went on", () => {
    const earlier = "[x] a=-12.50 ok=False cell=0xA9B40143";
    const texts = [
      "[x] a=1.00 ok=True cell=0x01010100",
      "[x] a=1.00 ok=True cell=0x0101",
      "[x] a=1.00",
      "[x] v=(1.0,",
    ];
    expect(texts.map((text) => isCutShort(text, earlier))).toEqual([false, true, true, true]);
  });
});
