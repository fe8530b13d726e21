import { placeIn, toCellId } from "@dreamscope/core";
import { expect, test } from "vitest";
import { SURFACE, spacesAmong } from "./spaces";

const at = (cell: number, x: number, y: number) => ({ place: placeIn(toCellId(cell), { x, y, z: 0 }) });

test("a building shares the surface with the land about it", () => {
  const shop = at(0xa9b40143, 130, 11);
  expect(spacesAmong([shop])(shop.place)).toBe(SURFACE);
});

test("one place outside its landblock's square makes the whole landblock a dungeon", () => {
  const [hall, threshold, other] = [at(0x860201ad, 12, -28), at(0x86020100, 2, 3), at(0x00070143, 70, -60)];
  const spaceOf = spacesAmong([threshold, hall]);
  expect([hall, threshold, other].map(({ place }) => spaceOf(place))).toEqual([0x8602, 0x8602, 0x0007]);
});

test("a cellar that reaches past the edge of a landblock with outdoors stays on the surface", () => {
  const [cellar, field] = [at(0xa9b40147, 100, -2), at(0xa9b40001, 5, 5)];
  expect(spacesAmong([cellar])(cellar.place)).not.toBe(SURFACE);
  for (const evidence of [
    [cellar, field],
    [field, cellar],
  ])
    expect(spacesAmong(evidence)(cellar.place)).toBe(SURFACE);
});

test("a cellar's wall beyond the square is drawn with the body that stands within it", () => {
  const [body, wall] = [at(0xa9b40143, 138, 7), at(0xa9b40147, 133, -1)];
  expect(spacesAmong([])(wall.place)).not.toBe(SURFACE);
  expect(spacesAmong([body])(wall.place)).toBe(SURFACE);
});
