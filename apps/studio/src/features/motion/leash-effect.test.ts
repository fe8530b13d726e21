import { simulate } from "@dreamscope/fixtures";
import { expect, test } from "vitest";
import { leashEffectOf } from "./leash-effect";

const stepsOf = (fault?: string) =>
  [...simulate("leash-brakes", { fault }).events].filter((event) => event.type === "step");

test("a sound leash brakes or does nothing", () => {
  expect(new Set(stepsOf().map(leashEffectOf))).toEqual(new Set(["none", "braked"]));
});

test("a step that the leash turned is pulled, even where its factor is 1", () => {
  const steps = stepsOf("leash/pulled").filter(({ frame, brake }) => frame === 125 && brake === 1);
  expect(steps.map(leashEffectOf)).toContain("pulled");
});
