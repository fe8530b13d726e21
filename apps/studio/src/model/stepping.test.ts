import { expect, test } from "vitest";
import { at, bodyAt, DRUDGE, placeAt, WASP } from "./testing/events";
import { testStudio } from "./testing/test-studio";

const packet = (frame: number, x: number, guid = WASP) => [
  at(frame, "position", { guid, place: placeAt(x), cause: "update", gate: "Apply" }),
  at(frame, "route", { guid, arm: "FarSnapPlacement" }),
  bodyAt(frame, x, { guid, cause: "packet" }),
];

test("steps by packet stop at each one within a frame, with its effects, both ways", async () => {
  const { studio, openEvents, arrived } = testStudio();
  await openEvents([
    ...packet(0, 1),
    ...[...packet(5, 2), ...packet(5, 50, DRUDGE), ...packet(5, 3), ...packet(5, 4)],
    ...[...packet(9, 5), ...packet(9, 6)],
  ]);
  async function step(direction: 1 | -1) {
    studio.player.stepPacket(direction, WASP);
    const { accepted, body } = (await arrived()).world.entities.get(WASP) ?? {};
    return [accepted?.place.x, body?.place.x];
  }
  for (const x of [2, 3, 4, 5, 6, 6]) expect(await step(1)).toEqual([x, x]);
  for (const x of [5, 4, 3, 2, 1, 1]) expect(await step(-1)).toEqual([x, x]);
});

test("steps by event name a frame's last event too, and a step by frame from there leaves the frame", async () => {
  const { studio, openEvents, arrived } = testStudio();
  await openEvents([bodyAt(0, 1), bodyAt(5, 2), bodyAt(5, 3), bodyAt(9, 4)]);
  async function step(direction: 1 | -1) {
    studio.player.stepEvent(direction);
    const { frame, event } = await arrived();
    return `${frame}.${event}`;
  }
  expect([await step(1), await step(1), await step(1), await step(-1)]).toEqual(["5.1", "5.2", "9.1", "5.2"]);
  studio.player.stepFrames(1);
  expect(await arrived()).toMatchObject({ frame: 6, event: undefined });
});
