// ObjectCreate. Flagged fields come in the order written here, which is not the order of their bits.
import { formatId, toGuid } from "@dreamscope/core";
import { STAMP_NAMES } from "@dreamscope/motion";
import { type Cursor, type FlaggedFields, Malformed } from "./cursor";
import type { Meaning, MotionBody, PhysicsDescriptor, Weenie } from "./message";
import { readMotionBody, readPose } from "./motion-layouts";

const MODEL_DATA_MARK = 0x11;
const ICON_BASE = 0x06000000;
const HAS_SECOND_FLAGS = 0x04000000;

const PhysicsField = {
  Motion: 0x10000,
  Placement: 0x20000,
  Pose: 0x8000,
  Parent: 0x20,
  Children: 0x40,
  Velocity: 0x4,
  Acceleration: 0x8,
  Spin: 0x10,
} as const;

const TABLE_IDS: FlaggedFields = [
  [0x00002, "bits", "motion table"],
  [0x00800, "bits", "sound table"],
  [0x01000, "bits", "effect table"],
  [0x00001, "bits", "setup"],
];
const SURFACE: FlaggedFields = [
  [0x00080, "f32", "scale"],
  [0x00100, "f32", "friction"],
  [0x00200, "f32", "elasticity"],
  [0x40000, "f32", "translucency"],
];
const DEFAULT_EFFECT: FlaggedFields = [
  [0x02000, "u32", "default script"],
  [0x04000, "f32", "script intensity"],
];

const WeenieField = { PluralName: 0x1, HouseAccess: 0x04000000, Material: 0x80000000 } as const;
const ICON_UNDERLAY = 0x1;

const BEFORE_HOUSE_ACCESS: FlaggedFields = [
  [0x00000002, "u8", "item slots"],
  [0x00000004, "u8", "pack slots"],
  [0x00000100, "u16", "ammunition type"],
  [0x00000008, "i32", "value"],
  [0x00000010, "bits", "usability"],
  [0x00000020, "f32", "use radius"],
  [0x00080000, "bits", "target types"],
  [0x00000080, "bits", "icon effects"],
  [0x00000200, "u8", "combat use"],
  [0x00000400, "u16", "uses left"],
  [0x00000800, "u16", "maximum uses"],
  [0x00001000, "u16", "stack size"],
  [0x00002000, "u16", "maximum stack size"],
  [0x00004000, "guid", "container"],
  [0x00008000, "guid", "wielder"],
  [0x00010000, "bits", "fits slots"],
  [0x00020000, "bits", "occupies slots"],
  [0x00040000, "bits", "coverage"],
  [0x00100000, "u8", "radar colour"],
  [0x00800000, "u8", "radar mode"],
  [0x08000000, "u16", "effect script"],
  [0x01000000, "f32", "workmanship"],
  [0x00200000, "u16", "burden"],
  [0x00400000, "u16", "spell"],
  [0x02000000, "guid", "house owner"],
];
const AFTER_HOUSE_ACCESS: FlaggedFields = [
  [0x20000000, "bits", "hook item types"],
  [0x00000040, "guid", "monarch"],
  [0x10000000, "u16", "hook type"],
  [0x40000000, "packed", "icon overlay"],
];
const SECOND_FLAGS: FlaggedFields = [
  [0x2, "u32", "cooldown"],
  [0x4, "f64", "cooldown seconds"],
  [0x8, "guid", "pet owner"],
];

export function readModelData(cursor: Cursor): void {
  if (cursor.u8() !== MODEL_DATA_MARK) throw new Malformed("its model data does not start with 0x11");
  const palettes = cursor.u8("palette ranges");
  const textures = cursor.u8("texture swaps");
  const parts = cursor.u8("part swaps");
  if (palettes > 0) cursor.packed();
  cursor.list(palettes, () => [cursor.packed(), cursor.u8(), cursor.u8()]);
  cursor.list(textures, () => [cursor.u8(), cursor.packed(), cursor.packed()]);
  cursor.list(parts, () => [cursor.u8(), cursor.packed()]);
  cursor.align();
}

function readInitialMotion(cursor: Cursor): MotionBody | undefined {
  const length = cursor.u32();
  if (length === 0) return undefined;
  const leftAfter = cursor.left - length;
  const motion = readMotionBody(cursor);
  if (cursor.left !== leftAfter) throw new Malformed(`its motion is not the ${length} bytes announced`);
  cursor.note("autonomous", cursor.u32() !== 0);
  return motion;
}

function readPhysics(cursor: Cursor): PhysicsDescriptor {
  const flags = cursor.u32();
  const state = cursor.bits("physics state");
  const motion = flags & PhysicsField.Motion ? readInitialMotion(cursor) : undefined;
  if (!(flags & PhysicsField.Motion) && flags & PhysicsField.Placement) cursor.u32("placement");
  const pose = flags & PhysicsField.Pose ? readPose(cursor) : undefined;
  cursor.flagged(flags, TABLE_IDS);
  const parent = flags & PhysicsField.Parent ? cursor.guid("parent") : undefined;
  if (parent !== undefined) cursor.u32("attachment point");
  if (flags & PhysicsField.Children) {
    const children = cursor.list(cursor.u32(), () => `${formatId(cursor.guid())} at ${cursor.u32()}`);
    cursor.note("children", children.join(", "));
  }
  const scale = cursor.flagged(flags, SURFACE).get("scale");
  const velocity = flags & PhysicsField.Velocity ? cursor.vec3("velocity") : undefined;
  if (flags & PhysicsField.Acceleration) cursor.vec3("acceleration");
  const spin = flags & PhysicsField.Spin ? cursor.vec3("spin") : undefined;
  cursor.flagged(flags, DEFAULT_EFFECT);
  const stamps = Object.fromEntries(STAMP_NAMES.map((name) => [name, cursor.u16(`${name} stamp`)]));
  cursor.align();
  return {
    state,
    motion,
    pose,
    parent,
    scale,
    velocity,
    spin,
    stamps: stamps as PhysicsDescriptor["stamps"],
  };
}

function readHouseAccess(cursor: Cursor): void {
  cursor.skip(12);
  const guests = cursor.u16("house guests");
  cursor.skip(2 + 8 * guests);
}

function readWeenie(cursor: Cursor): Weenie {
  const flags = cursor.u32();
  const name = cursor.string("name");
  const classId = cursor.packed("class");
  cursor.note("icon", formatId(ICON_BASE + cursor.packed()));
  const itemType = cursor.bits("item type");
  const behaviour = cursor.bits("behaviour");
  cursor.align();
  const secondFlags = behaviour & HAS_SECOND_FLAGS ? cursor.u32() : 0;
  if (flags & WeenieField.PluralName) cursor.string("plural name");
  const values = cursor.flagged(flags, BEFORE_HOUSE_ACCESS);
  if (flags & WeenieField.HouseAccess) readHouseAccess(cursor);
  cursor.flagged(flags, AFTER_HOUSE_ACCESS);
  if (secondFlags & ICON_UNDERLAY) cursor.packed("icon underlay");
  if (flags & WeenieField.Material) cursor.u32("material");
  cursor.flagged(secondFlags, SECOND_FLAGS);
  cursor.align();
  return {
    name,
    classId,
    itemType,
    behaviour,
    value: values.get("value"),
    stackSize: values.get("stack size"),
    container: toGuid(values.get("container") ?? 0),
    wielder: toGuid(values.get("wielder") ?? 0),
    equipLocation: values.get("occupies slots") ?? 0,
  };
}

export function readCreate(cursor: Cursor): Meaning<"create"> {
  const guid = cursor.guid();
  readModelData(cursor);
  return { kind: "create", guid, physics: readPhysics(cursor), weenie: readWeenie(cursor) };
}
