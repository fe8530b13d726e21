// The layouts that no real capture exercises. Decoding succeeds only if the bytes are taken exactly.
import { describe, expect, it } from "vitest";
import { Bytes } from "../testing/bytes";
import { action, CHEST, DRUDGE, opcode, PLAYER, pose, positionPack, SWORD } from "../testing/messages";
import { decodeMessage } from "./decode";
import type { Direction } from "./message";

function read(bytes: Bytes, direction: Direction = "server") {
  const { meaning, fields = [] } = decodeMessage(bytes.done(), direction).understood ?? {};
  return { meaning, fields: Object.fromEntries(fields.map(({ key, value }) => [key, value])) };
}

describe("message layouts", () => {
  it("reads a position that leaves out the zero parts of its rotation", () => {
    const bytes = opcode(0xf748).u32(DRUDGE, 0x37, 0x730301b6).f32(22.21, -40.25, 0.5, 0.6, -0.8, 1, 2, 3);
    expect(read(bytes.u32(101).u16(56702, 2, 3, 4)).fields).toEqual({
      flags: "0x00000037",
      cell: "0x730301B6",
      origin: [22.21, -40.25, 0.5],
      "rotation wxyz": [0.6, 0, 0, -0.8],
      velocity: [1, 2, 3],
      placement: 101,
      grounded: true,
      "instance stamp": 56702,
      "position stamp": 2,
      "teleport stamp": 3,
      "force-position stamp": 4,
    });
  });

  it("reads an UpdateObject with every optional field", () => {
    const bytes = opcode(0xf7db)
      .u32(SWORD)
      .u8(0x11, 1, 1, 1)
      .u16(0x8001, 2)
      .u16(3)
      .u8(0, 8, 1)
      .u16(4, 5)
      .u8(2)
      .u16(6)
      .align();
    bytes.u32(0x7fbff, 0x408, 0).raw(pose({})).u32(1, 2, 3, 4, PLAYER, 1, 1, DRUDGE, 2);
    bytes
      .f32(1.5, 0.9, 0.1, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9)
      .u32(5)
      .f32(1)
      .u16(1, 2, 3, 4, 5, 6, 7, 8, 9)
      .align();
    bytes
      .u32(0xffffffff)
      .u16(0xffff)
      .u32(7)
      .text("Caf\xe9 \x92s")
      .align()
      .u16(0x8001, 0, 9)
      .u32(1, 0x04000000)
      .align();
    bytes.u32(0xf).string("Swords").u8(1, 2).u16(3).u32(250, 1).f32(2).u32(0, 0).u8(1).u16(4, 5, 12, 100);
    bytes.u32(CHEST, PLAYER, 1, 0x100000, 0).u8(1, 2).u16(3).f32(7).u16(50, 60).u32(PLAYER);
    bytes
      .u32(1, 0, 0)
      .u16(2, 0)
      .u32(PLAYER, 1, DRUDGE, 1)
      .u32(0xffff0000, PLAYER)
      .u16(1, 2, 3)
      .u32(61, 9)
      .f64(30)
      .u32(DRUDGE)
      .align();
    const { meaning, fields } = read(bytes);
    expect(meaning).toMatchObject({
      physics: {
        parent: PLAYER,
        scale: 1.5,
        spin: { x: 7, y: 8, z: 9 },
        stamps: { position: 1, instance: 9 },
      },
      weenie: {
        name: "Café ’s",
        classId: 0x10000,
        value: 250,
        stackSize: 12,
        container: CHEST,
        equipLocation: 0x100000,
      },
    });
    expect(fields).toMatchObject({
      acceleration: [4, 5, 6],
      material: 61,
      "cooldown seconds": 30,
      "pet owner": "0x80000010",
    });
  });

  it("reads a position and a movement in one message", () => {
    const bytes = opcode(0xf619)
      .u32(DRUDGE)
      .raw(positionPack({ x: 5 }, { instance: 3 }))
      .u16(7, 8)
      .u8(0)
      .align();
    bytes
      .u8(0, 1)
      .u16(0x3d)
      .u32(0x7e | (1 << 7))
      .u16(7, 0x0f, 0x0d)
      .f32(2, -1, 0.5)
      .u16(0x51, 1)
      .f32(1)
      .align()
      .u32(PLAYER);
    expect(read(bytes).meaning).toMatchObject({
      pack: { place: { x: 5 } },
      movement: {
        stamps: { instance: 3, movement: 7, serverControl: 8 },
        motion: { forward: "run", forwardSpeed: 2, sidestepSpeed: -1, turnSpeed: 0.5, stickTo: PLAYER },
      },
    });
  });

  it("reads a MoveToState with every part of its raw motion", () => {
    const bytes = action(0xf61c)
      .u32(0x7ff | (1 << 11), 2, 0x8000003d, 0x45000005, 2)
      .f32(1)
      .u32(0x6500000f, 1)
      .f32(-1);
    bytes
      .u32(0x6500000d, 1)
      .f32(1.5)
      .u16(0x51, 1)
      .f32(1)
      .raw(pose({ x: 3 }))
      .u16(1, 2, 3, 4)
      .u8(3)
      .align();
    const { meaning, fields } = read(bytes, "client");
    expect(meaning).toMatchObject({ command: { place: { x: 3 }, grounded: true }, stamps: { teleport: 3 } });
    expect(fields).toMatchObject({ "turn speed": 1.5, actions: [0x51], "standing jump": true });
  });

  it.each([
    ["into a container", action(0x55).u32(SWORD, CHEST, 2, 5), { container: CHEST, slot: 2 }],
    ["onto the ground", action(0x56).u32(SWORD, 5), {}],
    ["into a hand", action(0x19b).u32(SWORD, 0x800000, 5), { equipLocation: 0x800000 }],
  ])("reads a split %s", (_, bytes, where) => {
    expect(read(bytes, "client").meaning).toEqual({
      kind: "move",
      guid: SWORD,
      request: { action: "split", amount: 5, ...where },
    });
  });

  it("reads a log-off by who sent it", () => {
    expect(read(opcode(0xf653).u32(PLAYER), "client").meaning?.kind).toBe("note");
    expect(read(opcode(0xf653)).meaning?.kind).toBe("logOff");
  });

  it("refuses a list that is longer than its message", () => {
    const message = decodeMessage(
      new Bytes().u32(0xf7b0, PLAYER, 1, 0x196, CHEST, 0xffffffff).done(),
      "server",
    );
    expect(message).toMatchObject({
      understood: undefined,
      problem: expect.stringContaining("ViewContents: it ends"),
    });
  });
});
