import { vec } from "@dreamscope/core";
import { expect, test } from "vitest";
import { Projection } from "./projection";

const SHOT = { eye: vec(10, -20, 30), target: vec(1, 2, 3), flat: false };
const CELL = 0xa9b40001;

test("a projection serves the next picture only if the shot, the cell and the size are the same", () => {
  const projection = new Projection(SHOT, CELL, 800, 600);
  expect(projection.suits(structuredClone(SHOT), CELL, 800, 600)).toBe(true);
  const nudged = ["eye", "target"].flatMap((end) =>
    ["x", "y", "z"].map((axis) => ({ ...SHOT, [end]: { ...SHOT[end], [axis]: SHOT[end][axis] + 1e-6 } })),
  );
  for (const shot of [...nudged, { ...SHOT, flat: true }])
    expect(projection.suits(shot, CELL, 800, 600)).toBe(false);
  expect(projection.suits(SHOT, 0xa9b50001, 800, 600)).toBe(false);
  expect(projection.suits(SHOT, CELL, 801, 600)).toBe(false);
  expect(projection.suits(SHOT, CELL, 800, 601)).toBe(false);
});
