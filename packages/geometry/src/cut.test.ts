import { vec } from "@dreamscope/core";
import { expect, it } from "vitest";
import { cutAbove, seamFinder, sectionOf } from "./cut";
import { planeThrough } from "./polygon";

const ramp = [vec(0, 0, 0), vec(1, 0, 0), vec(1, 4, 2), vec(0, 4, 2)];

it("cuts a slope along the level, and keeps its winding", () => {
  expect(cutAbove(ramp, 0.5)).toEqual([vec(0, 1, 0.5), vec(0, 0, 0), vec(1, 0, 0), vec(1, 1, 0.5)]);
});

it("keeps what reaches the height exactly, and drops what only starts there", () => {
  expect(cutAbove(ramp, 2)).toBe(ramp);
  expect(cutAbove(ramp, 0)).toEqual([]);
});

it("gives a slope's profile in an upright plane, and nothing beside the slope", () => {
  const at = (x: number) => sectionOf(ramp, { normal: vec(1, 0, 0), d: -x });
  expect(at(0.25)).toEqual([vec(0.25, 0, 0), vec(0.25, 4, 2)]);
  expect(at(1.25)).toBeUndefined();
});

it("takes an edge for a seam where the plane goes on, and not where it bends", () => {
  const face = (...vertices: typeof ramp) => ({ vertices, plane: planeThrough(vertices) });
  const slope = face(...ramp);
  const beside = face(vec(1, 0, 0), vec(2, 0, 0), vec(2, 4, 2), vec(1, 4, 2));
  const landing = face(vec(0, 4, 2), vec(1, 4, 2), vec(1, 5, 2), vec(0, 5, 2));
  expect(seamFinder([slope, beside, landing])(slope)).toEqual([false, false, true, false]);
});
