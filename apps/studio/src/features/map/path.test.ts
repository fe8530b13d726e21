import { placeIn, toCellId, toFrame, toGuid, type WorldEvent } from "@dreamscope/core";
import { expect, test } from "vitest";
import { drawLegs, layOut, pointAt } from "./layout";
import { areasOf, trackPath } from "./path";

const PLAYER = toGuid(0x50000001);
const event = (frame: number, type: string, fields: object = {}) =>
  ({ type, frame: toFrame(frame), provenance: "recorded", guid: PLAYER, ...fields }) as WorldEvent;
const at = (frame: number, cell: number, x: number, type = "command", fields: object = {}) =>
  event(frame, type, { place: placeIn(toCellId(cell), { x, y: 10, z: 0 }), ...fields });

function legsOf(events: WorldEvent[]) {
  const path = trackPath();
  path.add([event(0, "player"), ...events]);
  return path.legs();
}

test("teleports split the path, and a return to a town is drawn in that town's area", () => {
  const legs = legsOf([
    at(0, 0xa9b40001, 0),
    at(10, 0xa9b40001, 20),
    at(11, 0xa9b40001, 5, "position"),
    at(12, 0x01d70100, 3, "command", { guid: 0x50000002 }),
    at(20, 0x01d70100, 3, "position", { teleportAdvanced: true }),
    at(30, 0x01d70101, 13),
    at(40, 0xa9b40001, 40, "position", { teleportAdvanced: true }),
    at(50, 0x20300001, 40, "position", { teleportAdvanced: true }),
  ]);
  expect(legs.map(({ points }) => points.map(({ frame }) => frame))).toEqual([[0, 10], [20, 30], [40], [50]]);
  const areas = areasOf(legs);
  expect(areas.map(({ indoorsOf, legs }) => [indoorsOf, legs.length])).toEqual([
    [undefined, 2],
    [0x01d7, 1],
    [undefined, 1],
  ]);
  const tiles = layOut(areas);
  expect(pointAt(drawLegs(legs, tiles), 25)).toMatchObject({
    frame: 20,
    ...tiles[1]?.toPixel(legs[1]?.points[0]?.place as never),
  });
});

test("a long session keeps its ends and a bounded number of points", () => {
  const [leg, other] = legsOf(
    Array.from({ length: 30_000 }, (_, frame) => at(frame, 0xa9b40001, (frame % 20) * 4)),
  );
  expect(other).toBeUndefined();
  expect(leg?.points.length).toBeLessThan(4010);
  expect([leg?.points[0]?.frame, leg?.points.at(-1)?.frame]).toEqual([0, 29_999]);
});
