import { vec } from "@dreamscope/core";
import { expect, it } from "vitest";
import { cutAbove } from "./cut";

const ramp = [vec(0, 0, 0), vec(1, 0, 0), vec(1, 4, 2), vec(0, 4, 2)];

it("cuts a slope along the level, and keeps its winding", () => {
  expect(cutAbove(ramp, 0.5)).toEqual([vec(0, 1, 0.5), vec(0, 0, 0), vec(1, 0, 0), vec(1, 1, 0.5)]);
});

it("keeps what reaches the height exactly, and drops what only starts there", () => {
  expect(cutAbove(ramp, 2)).toBe(ramp);
  expect(cutAbove(ramp, 0)).toEqual([]);
});
