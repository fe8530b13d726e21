import { expect, it } from "vitest";
import { typedNumber, typedPoint } from "./typed-numbers";

it.each([
  "1.5, -2.25, 94",
  "1.5 -2.25 94",
  " (1.5,-2.25,94) ",
  "center=(1.5000,-2.2500,94.0000)",
  "(1,50,−2,25,94,00)",
  "1,5; -2,25; 94",
  "1,5 −2,25 94",
])("reads the point %s", (text) => {
  expect(typedPoint(text)).toEqual({ x: 1.5, y: -2.25, z: 94 });
});

it.each(["", "1, 2", "1, 2, 3, 4", "1, two, 3", "1,,3", "(1,NaN,3)"])("refuses the point %j", (text) => {
  expect(typedPoint(text)).toBeUndefined();
});

it("takes no empty or endless number for a value", () => {
  expect(["0,48", "", "Infinity"].map(typedNumber)).toEqual([0.48, undefined, undefined]);
});
