import { toGuid } from "@dreamscope/core";
import { expect, test } from "vitest";
import { bodyAt, placeAt } from "../../model/testing/events";
import { testStudio } from "../../model/testing/test-studio";
import { currentSceneContext } from "../../scene/context";
import { bodies } from "./bodies";

const guidAt = (metres: number) => toGuid(0x80000100 + metres);

/** Forty bodies a metre apart, in no order, of which the camera sees those at even distances. */
async function paintRow() {
  const { studio, openEvents } = testStudio();
  const distances = Array.from({ length: 40 }, (_, index) => (index * 17) % 40);
  await openEvents(distances.map((metres) => bodyAt(0, metres, { guid: guidAt(metres) })));
  const focus = placeAt(0);
  const named = [];
  const targets = new Map();
  const pen = {
    focus,
    distance: 30,
    sees: ({ x }) => (x - focus.x) % 2 === 0,
    metresPerPixel: () => 0.1,
    body: () => 1.8,
    label: ({ x }) => named.push(x - focus.x),
    target: ({ x }, target) => targets.set(x - focus.x, target),
  };
  bodies.paint(pen, currentSceneContext(studio));
  return { studio, named, targets };
}

test("the fourteen nearest bodies in sight are named, the nearest first", async () => {
  expect((await paintRow()).named).toEqual(Array.from({ length: 14 }, (_, index) => 2 * index));
});

test("each body describes and selects its own entity", async () => {
  const { studio, targets } = await paintRow();
  expect(targets.size).toBe(40);
  expect(targets.get(33).guid).toBe(guidAt(33));
  expect(targets.get(33).describe()[1]).toContain("0x80000121");
  targets.get(33).select();
  expect(studio.view$.value.entity).toBe(guidAt(33));
});
