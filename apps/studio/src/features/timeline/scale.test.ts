import { expect, test } from "vitest";
import { idleStretchesOf } from "./idle";
import { spotsOf } from "./lanes/spots";
import { bucketOf, frameAtX, gridOf, placed, xOf, zoomed } from "./scale";

const whole = { from: 0, to: 9999 };

test("a frame is found again at its own pixel, however long the recording", () => {
  for (const from of [0, 1_999_999_000]) {
    const scale = { from, to: from + 499, width: 1000 };
    for (const frame of [from, from + 1, from + 499]) expect(frameAtX(scale, xOf(scale, frame))).toBe(frame);
    expect([frameAtX(scale, -50), frameAtX(scale, 5000)]).toEqual([scale.from, scale.to]);
  }
});

test("a zoom keeps its anchor in place, and stays within the recording", () => {
  expect(zoomed({ from: 1000, to: 1999 }, 0.5, 1800, whole)).toEqual({ from: 1400, to: 1899 });
  expect(zoomed({ from: 9000, to: 9999 }, 2, 9000, whole)).toEqual({ from: 8000, to: 9999 });
  expect(zoomed({ from: 10, to: 17 }, 0.5, 12, whole)).toEqual({ from: 10, to: 17 });
  expect(zoomed({ from: 10, to: 17 }, 1.01, 10, whole)).toEqual({ from: 10, to: 18 });
});

test("a range from a link is brought into a recording that is shorter", () => {
  expect(placed(50_000, 100, whole)).toEqual({ from: 9900, to: 9999 });
  expect(placed(5, 100, { from: 0, to: 0 })).toEqual({ from: 0, to: 0 });
});

test("the ruler counts in round, whole frames", () => {
  expect(gridOf({ from: 130, to: 700, width: 400 }, 100)).toEqual([200, 400, 600]);
  expect(gridOf({ from: 3, to: 5, width: 1000 }, 100)).toEqual([3, 4, 5]);
});

test("buckets cover their range once", () => {
  const buckets = [0, 1, 2].map((index) => bucketOf({ from: 10, to: 19 }, 3, index));
  expect(buckets).toEqual([
    { from: 10, to: 13 },
    { from: 14, to: 16 },
    { from: 17, to: 19 },
  ]);
});

test("only a silence of over a second is idle", () => {
  const values = Uint32Array.of(1, 0, 0, 0, 1, 0, 0, 0, 0);
  expect(idleStretchesOf({ range: { from: 0, to: 89 }, values })).toEqual([{ from: 50, to: 89 }]);
});

test("ticks too close to tell apart merge and lose nothing, and steady ones stay evenly spaced", () => {
  const range = { from: 0, to: 29 };
  const values = Uint16Array.from({ length: 30 }, (_, frame) => (frame === 7 ? 8 : frame % 3 === 0 ? 1 : 0));
  const spots = spotsOf({ range, values }, { ...range, width: 30 }, 0xffff);
  expect(spots.map(({ x }) => Math.floor(x))).toEqual([0, 6, 12, 18, 24]);
  expect(spots[1]).toMatchObject({ range: { from: 6, to: 9 }, bits: 9 });
});
