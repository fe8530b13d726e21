import { applyEvent, createWorld, eventFromJson, type Guid, MEASURES, toGuid } from "@dreamscope/core";
import { anyEventStream } from "@dreamscope/fixtures/testing/any-event";
import fc from "fast-check";
import { expect, it } from "vitest";
import { MEASURE_NAMES, Summariser } from "./summariser";

const DISTANCE = MEASURE_NAMES.indexOf("distance");
const PLAYER = 1;

function bodyAt(frame: number, guid: number, east: number) {
  const cell = Math.floor(east / 192) * 2 ** 24 + 1;
  return eventFromJson({ type: "body", frame, guid, place: { cell, x: east % 192, y: 0, z: 0 } });
}

/** Creatures stand at the origin while the player takes `frames` steps. */
function travel(creatures: number, frames: number, eastAt: (frame: number) => number) {
  const summariser = new Summariser(createWorld());
  summariser.add(eventFromJson({ type: "player", frame: 0, guid: PLAYER }));
  for (let index = 0; index < creatures; index++) summariser.add(bodyAt(0, 2 + index, 0));
  for (let frame = 0; frame <= frames; frame += 10) summariser.add(bodyAt(frame, PLAYER, eastAt(frame)));
  summariser.measure();
  return { summariser, spans: summariser.series.entries(2 as Guid, DISTANCE) };
}

it("keeps the distance of a creature left behind to within 2%, in few spans", () => {
  const { spans } = travel(1, 120_000, (frame) => frame / 4);
  const near = spans.filter(({ last }) => last < 960);
  expect(near.map(({ last }) => last)).toEqual(near.map(({ to }) => to / 4));
  expect(near.length).toBeGreaterThan(25);
  expect(spans.length - near.length).toBeLessThan(200);
  expect(spans.at(-1)?.last).toBeGreaterThan(30_000 * 0.98);
});

it("asks for a summary when the player alone has begun many spans", () => {
  const pace = (frame: number) => (frame % 1000) / 4;
  expect(travel(100, 10_000, pace).summariser.isFull).toBe(false);
  const { summariser } = travel(100, 100_000, pace);
  expect(summariser.isFull).toBe(true);
  summariser.clear();
  expect(summariser.isFull).toBe(false);
});

it("keeps the reducer's world, and every measure up to date, whatever the events", () => {
  const guids = [0x50000001, 0x80000002].map(toGuid);
  const names = MEASURE_NAMES.filter((name) => name !== "distance");
  const property = fc.property(anyEventStream(60), (events) => {
    const [summariser, world] = [new Summariser(createWorld()), createWorld()];
    for (const any of events) {
      const event = "guid" in any ? { ...any, guid: guids[(any.guid ?? 0) % 2] } : any;
      summariser.add(event);
      summariser.measure();
      applyEvent(world, event);
      const entities = [...world.entities.values()];
      const summed = entities.map(({ guid }) =>
        names.map((name) => summariser.series.entries(guid, MEASURE_NAMES.indexOf(name)).at(-1)?.last ?? NaN),
      );
      expect(summed).toEqual(
        entities.map((entity) => names.map((name) => Math.fround(MEASURES[name].read(entity, world) ?? NaN))),
      );
    }
    expect(summariser.world).toEqual(world);
  });
  fc.assert(property);
});
