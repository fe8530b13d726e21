import { toGuid } from "@dreamscope/core";
import { expect, it } from "vitest";
import { matchesByName } from "./namesakes";

const cast = (first: number, ...names: (string | undefined)[]) =>
  names.map((name, index) => ({ guid: toGuid(first + index), name }));

it("pairs only names that are unique in both runs, and leaves the user's pairs alone", () => {
  const inA = cast(1, "Runner", "Drudge", "Drudge", undefined, "Wisp");
  const inB = cast(11, "Wisp", "Drudge", undefined, "Runner");
  expect(matchesByName(inA, inB, [])).toEqual([
    { a: 1, b: 14 },
    { a: 5, b: 11 },
  ]);
  expect(matchesByName(inA, inB, [{ a: toGuid(2), b: toGuid(11) }])).toEqual([{ a: 1, b: 14 }]);
  expect(matchesByName(inA, inA, [])).toEqual([]);
});
