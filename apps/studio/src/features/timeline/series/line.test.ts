import { expect, test } from "vitest";
import { bandOf, boundsOf, isCoarse, readingAt } from "./line";

const curve = {
  frames: Float64Array.of(0, 10, 20, 30),
  min: Float64Array.of(1, -40, Number.NaN, 2),
  max: Float64Array.of(1, 50, Number.NaN, 2),
  end: 39,
};

test("a band reaches both bounds of a bucket, and breaks where the value is unknown", () => {
  const [frames, highs, lows] = bandOf(curve);
  expect(highs).toEqual([1, 1, 50, 50, null, null, 2, 2]);
  expect(lows).toEqual([1, 1, -40, -40, null, null, 2, 2]);
  expect(frames).toEqual([...new Set(frames)].sort((a, b) => a - b));
});

test("bounds for a single frame give a summary away", () => {
  expect(isCoarse(curve)).toBe(false);
  expect(isCoarse({ ...curve, frames: Float64Array.of(0, 1, 2, 3), end: 3 })).toBe(true);
});

test("a reading names the frames that it stands for", () => {
  expect(readingAt(curve, 15)).toEqual({ from: 10, to: 19, min: -40, max: 50 });
  expect(readingAt(curve, 40)).toBeUndefined();
  expect(readingAt({ ...curve, lastFrames: curve.frames }, 35)).toMatchObject({ from: 30, to: 30 });
});

test("an axis takes in a threshold near the values, but is not flattened by a far one", () => {
  const thresholds = [96, 5000].map((value) => ({ value, label: "" }));
  expect(boundsOf([curve], thresholds)).toEqual([-40, 96]);
  expect(
    boundsOf([{ ...curve, min: Float64Array.of(Number.NaN), max: Float64Array.of(Number.NaN) }], thresholds),
  ).toBeUndefined();
});
