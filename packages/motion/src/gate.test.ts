import { FACING_NORTH, toCellId, vec } from "@dreamscope/core";
import { describe, expect, it } from "vitest";
import {
  gateCreate,
  gateDelete,
  gateMovement,
  gatePosition,
  gateUpdate,
  type PositionPacket,
  STAMP_NAMES,
  type Stamps,
} from "./gate";
import { at, CREATURE } from "./testing/rig";

const all = (value: number) =>
  Object.fromEntries(STAMP_NAMES.map((name) => [name, value])) as Required<Stamps>;
const STORED = all(5);
const PACKET: PositionPacket = {
  guid: CREATURE,
  place: at(1),
  rotation: FACING_NORTH,
  grounded: true,
  stamps: { instance: 5, position: 6, teleport: 5, forcePosition: 5 },
};

describe("a position", () => {
  it("is applied when it is sound and newer", () => {
    expect(gatePosition(STORED, PACKET, false)).toMatchObject({ accepted: true, stamps: { position: 6 } });
  });

  it.each([
    ["a cell index between outdoors and indoors", { place: at(1, 0, 0, toCellId(0xa9b40041)) }],
    ["a landblock past the last", { place: at(1, 0, 0, toCellId(0xffb40001)) }],
    ["a coordinate that is not a number", { place: at(Number.NaN) }],
    ["a rotation that is not of length 1", { rotation: { ...FACING_NORTH, w: 1.001 } }],
    ["an infinite velocity", { velocity: vec(Infinity, 0, 0) }],
  ])("with %s is refused, and uses no stamp", (_, flaw) => {
    expect(gatePosition(STORED, { ...PACKET, ...flaw }, false)).toMatchObject({
      position: { gate: "Rejected", refusal: "invalid" },
      stamps: STORED,
    });
  });

  it("keeps a newer force stamp even when its old teleport stamp has it refused", () => {
    const stamps = { ...PACKET.stamps, teleport: 4, forcePosition: 6 };
    expect(gatePosition(STORED, { ...PACKET, stamps }, true)).toMatchObject({
      accepted: false,
      stamps: { ...STORED, forcePosition: 6 },
    });
  });

  it("is refused for an unknown entity, and seeds a placeholder without teleporting or forcing it", () => {
    expect(gatePosition(undefined, PACKET, false).position.refusal).toBe("instance");
    expect(gatePosition({}, PACKET, true)).toMatchObject({
      position: { gate: "Apply", teleportAdvanced: false },
      stamps: PACKET.stamps,
    });
  });
});

it.each([
  [undefined, 5, "InitialGeneration", all(5)],
  [STORED, 6, "NewGeneration", all(6)],
  [STORED, 4, "StaleGeneration", STORED],
  [{ ...all(9), instance: 5 }, 5, "ExistingGeneration", { ...all(9), instance: 5 }],
  [all(65535), 0, "NewGeneration", all(0)],
])("a create stores its stamps only for a later incarnation (%#)", (stored, instance, verdict, stamps) => {
  expect(gateCreate(stored, all(instance))).toEqual({ verdict, stamps });
});

it("an update needs the same instance and a newer stamp of its own", () => {
  const gate = (instance: number, stamp: number) => gateUpdate(STORED, "state", { instance, stamp });
  expect(gate(5, 6)).toEqual({ accepted: true, stamps: { ...STORED, state: 6 } });
  for (const refused of [gate(5, 5), gate(6, 6)])
    expect(refused).toEqual({ accepted: false, stamps: STORED });
});

it("a movement that its server-control stamp refuses still stores its own", () => {
  const gate = (serverControl: number) => gateMovement(STORED, { instance: 5, movement: 6, serverControl });
  expect(gate(4)).toEqual({ accepted: false, stamps: { ...STORED, movement: 6 } });
  expect(gate(7)).toEqual({ accepted: true, stamps: { ...STORED, movement: 6, serverControl: 7 } });
});

it("a delete takes the same instance only, and never the local player", () => {
  expect([gateDelete(STORED, 5, false), gateDelete(STORED, 6, false), gateDelete(STORED, 5, true)]).toEqual([
    true,
    false,
    false,
  ]);
});
