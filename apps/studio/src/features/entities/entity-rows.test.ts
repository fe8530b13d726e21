import { toGuid, worldFrom } from "@dreamscope/core";
import { expect, test } from "vitest";
import { at, bodyAt, DRUDGE, entityDelta, placeAt, WASP } from "../../model/testing/events";
import { areSameRows, entityRows, isGroup, type SortOrder, shortGuids } from "./entity-rows";

const [PLAYER, GHOST] = [toGuid(0x50000001), toGuid(0x80000003)];
const packet = (frame: number, guid: number, cause = "update") =>
  at(frame, "position", { guid, place: placeAt(0), cause, gate: "Apply" });

function listed(world: ReturnType<typeof worldFrom>, order: SortOrder, registered = world.entities) {
  const rows = entityRows({
    registered,
    world,
    order,
    guidsByName: [GHOST, DRUDGE, WASP],
    toggled: new Set(),
  });
  return rows.filter((row) => !isGroup(row));
}

test("rows sort by name, by distance or by last packet, with the unknown last", () => {
  const world = worldFrom([
    at(0, "player", { guid: PLAYER }),
    bodyAt(0, 0, { guid: PLAYER }),
    at(0, "identity", { guid: GHOST }),
    ...[packet(1, WASP), bodyAt(1, 5)],
    ...[packet(2, DRUDGE), bodyAt(2, 20, { guid: DRUDGE })],
  ]);
  expect(listed(world, "name")).toEqual([GHOST, DRUDGE, WASP]);
  expect(listed(world, "distance")).toEqual([WASP, DRUDGE, GHOST]);
  expect(listed(world, "packet")).toEqual([DRUDGE, WASP, GHOST]);
});

test("the delta stream decides who is listed, except in a source that has none", () => {
  const world = worldFrom([entityDelta(0, "Registered"), bodyAt(0, 1, { guid: GHOST })]);
  const registered = worldFrom([entityDelta(0, "Registered", { guid: DRUDGE })]).entities;
  expect(listed(world, "name", registered)).toEqual([GHOST, DRUDGE]);
});

test("the end of a GUID is as long as it must be to tell namesakes apart", () => {
  const named = (name: string, ...guids: number[]) => guids.map((guid) => ({ name, guid: toGuid(guid) }));
  const ends = shortGuids([
    ...named("Wasp", 0xdcbe58e5, 0xdcbe58e6),
    ...named("Door", 0x7a9b4001, 0x7a8b4001),
  ]);
  expect([...ends.values()]).toEqual(["58E5", "58E6", "9B4001", "8B4001"]);
});

test("a list renders again for another order, member or heading, and not for the same rows", () => {
  const heading = { kind: "creature", count: 2, open: true } as const;
  const rows = [heading, DRUDGE, WASP];
  expect(areSameRows(rows, structuredClone(rows))).toBe(true);
  const headings = [{ kind: "player" }, { count: 3 }, { open: false }].map((change) => ({
    ...heading,
    ...change,
  }));
  const others = [
    [heading, WASP, DRUDGE],
    [heading, DRUDGE],
    [...rows, GHOST],
    [GHOST, DRUDGE, WASP],
  ];
  for (const other of [...others, ...headings.map((each) => [each, DRUDGE, WASP])])
    expect(areSameRows(rows, other)).toBe(false);
});
