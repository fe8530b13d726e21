import { describe, expect, it } from "vitest";
import { importText } from "../testing/import-text";

const STAMP = { Generation: { Value: 2 }, Sequence: 7, FrameNumber: 40 };
const FRAME = {
  Origin: { X: 10.1, Y: 12.3, Z: "NaN" },
  Orientation: { X: 0, Y: 0, Z: 1, W: 0, IsIdentity: false },
};
const ENTITY = {
  Identity: { ServerGuid: 0x80000002, LocalEntityId: 1_000_001, Incarnation: 9 },
  CellId: 0xa9b40002,
  PhysicsState: 0x408,
  Position: { ObjCellId: 0xa9b40001, Frame: FRAME },
};
const NO_ITEM = {
  ObjectId: 0,
  Incarnation: 0,
  Name: null,
  ContainerId: 0,
  ContainerSlot: 0,
  WielderId: 0,
  EquipLocation: 0,
  StackSize: 0,
  Value: 0,
};
const ENVELOPE = { frame: 40, generation: 2, sequence: 7, provenance: "recorded", source: 0, record: 1 };

const line = (delta: object) => `${JSON.stringify({ Stamp: STAMP, ...delta })}\n`;
const REBUCKETED = line({ Change: 2, Entity: ENTITY, ReplacedInPlace: false });

describe("an entity delta of acdream's", () => {
  it.each([
    ["by default", REBUCKETED],
    [
      "in camelCase",
      REBUCKETED.replace(/"([A-Z])(\w*":)/g, (_, first, rest) => `"${first.toLowerCase()}${rest}`),
    ],
    ["with its enum by name", REBUCKETED.replace('"Change":2', '"Change":"rebucketed"')],
    ["with quoted numbers", REBUCKETED.replace(/:([\d.]+)/g, ':"$1"')],
    ["indented", JSON.stringify(JSON.parse(REBUCKETED), null, 2)],
    ["with a bare NaN", REBUCKETED.replace('"NaN"', "NaN")],
    ["with a plain generation", REBUCKETED.replace('{"Value":2}', "2")],
  ])("is read as System.Text.Json writes it %s", async (_, text) => {
    const { events, manifest } = await importText(text);
    expect(manifest.warnings).toEqual([]);
    expect(events).toEqual([
      {
        ...{
          type: "entity",
          ...ENVELOPE,
          edge: "Rebucketed",
          guid: 0x80000002,
          localId: 1_000_001,
          incarnation: 9,
        },
        cell: 0xa9b40002,
        physicsState: 0x408,
        place: { cell: 0xa9b40001, x: Math.fround(10.1), y: Math.fround(12.3), z: Number.NaN },
        rotation: { w: 0, x: 0, y: 0, z: 1 },
      },
    ]);
  });

  it("written without its fields has an unknown place, not one of zeros, and one warning says why", async () => {
    const Position = { ObjCellId: 1, Frame: { Origin: {}, Orientation: { IsIdentity: true } } };
    const { of, manifest } = await importText(line({ Change: 1, Entity: { ...ENTITY, Position } }).repeat(2));
    expect(of("entity").map(({ place, rotation }) => place ?? rotation)).toEqual([undefined, undefined]);
    expect(manifest.warnings).toEqual([expect.stringContaining("IncludeFields = true")]);
  });

  it("with a change that is not known is skipped and named", async () => {
    const { events, manifest } = await importText(REBUCKETED + line({ Change: 6, Entity: ENTITY }));
    expect(events).toHaveLength(1);
    expect(manifest.warnings).toEqual([expect.stringContaining("line 2: entity event: edge")]);
  });
});

it.each([
  ["a clear", 4, {}, { edge: "Cleared", guid: 0 }],
  [
    "a move of an unknown object",
    2,
    { ObjectId: 5, Name: "", ContainerId: 6 },
    { edge: "Moved", guid: 5, container: 6, slot: 0, wielder: 0, equipLocation: 0, unknownObject: true },
  ],
])("the zeros that fill %s are not taken for an item's values", async (_, Change, item, expected) => {
  const { events } = await importText(line({ Change, Item: { ...NO_ITEM, ...item } }));
  expect(events).toEqual([{ type: "inventory", ...ENVELOPE, ...expected }]);
});

it("a delta of another stream is counted, and nothing of it is kept", async () => {
  const imported = await importText(REBUCKETED + line({ Entry: { Text: "meet me at the portal" } }));
  expect(imported.manifest).toMatchObject({ warnings: [], sources: [{ records: 2, skipped: 1 }] });
  expect(JSON.stringify(imported)).not.toContain("portal");
});
