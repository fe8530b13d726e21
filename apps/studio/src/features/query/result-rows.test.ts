import { expect, it } from "vitest";
import { histogramOf, pointsOf } from "./chart-data";
import { numericColumns, placeOf, sortedRows } from "./result-rows";

const rows = [
  [10, "0x5000000A", 2.5],
  [9, "Courier", null],
  [100, null, -1],
];
const result = { columns: ["Frame", "guid", "metres"], rows, isCut: false, read: {} };

it("sorts numbers by value, with NULL last in both directions", () => {
  const frames = (column, direction) => sortedRows(rows, column, direction).map(([frame]) => frame);
  expect([frames(0, 1), frames(2, 1), frames(2, -1)]).toEqual([
    [9, 10, 100],
    [100, 10, 9],
    [10, 100, 9],
  ]);
});

it("leads to a row's frame, and to its entity only if that is a GUID", () => {
  expect(rows.map((row) => placeOf(result, row))).toEqual([
    { frame: 10, guid: 0x5000000a },
    { frame: 9 },
    { frame: 100 },
  ]);
});

it("draws what is known, and counts the rest", () => {
  expect(numericColumns(result)).toEqual([0, 2]);
  expect(pointsOf(rows, 2, 0)).toEqual({ xs: [-1, 2.5], ys: [100, 10], leftOut: 1 });
  expect(histogramOf([[1], [3], [3], [null]], 0)).toEqual({ xs: [1, 2, 3], ys: [1, 0, 2], leftOut: 1 });
  const { xs, ys } = histogramOf([[0.01], [0.02], [3.99]], 0);
  expect([xs[0], ys[0], ys.length, ys.at(-1)]).toEqual([0.05, 2, 40, 1]);
});
