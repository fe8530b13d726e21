// ObjectCreate. Flagged fields come in the order written here, which is not the order of their bits.
import { formatId, toGuid } from "@dreamscope/core";
import { STAMP_NAMES } from "@dreamscope/motion";
import { type FieldReader, type FlaggedFields, Malformed } from "./field-reader";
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

export function readModelData(reader: FieldReader): void {
  if (reader.u8() !== MODEL_DATA_MARK) throw new Malformed("its model data does not start with 0x11");
  const palettes = reader.u8("palette ranges");
  const textures = reader.u8("texture swaps");
  const parts = reader.u8("part swaps");
  if (palettes > 0) reader.packed();
  reader.list(palettes, () => [reader.packed(), reader.u8(), reader.u8()]);
  reader.list(textures, () => [reader.u8(), reader.packed(), reader.packed()]);
  reader.list(parts, () => [reader.u8(), reader.packed()]);
  reader.align();
}

function readInitialMotion(reader: FieldReader): MotionBody | undefined {
  const length = reader.u32();
  if (length === 0) return undefined;
  const leftAfter = reader.left - length;
  const motion = readMotionBody(reader);
  if (reader.left !== leftAfter) throw new Malformed(`its motion is not the ${length} bytes announced`);
  return { ...motion, autonomous: reader.note("autonomous", reader.u32() !== 0) };
}

function readPhysics(reader: FieldReader): PhysicsDescriptor {
  const flags = reader.u32();
  const state = reader.bits("physics state");
  const motion = flags & PhysicsField.Motion ? readInitialMotion(reader) : undefined;
  if (!(flags & PhysicsField.Motion) && flags & PhysicsField.Placement) reader.u32("placement");
  const pose = flags & PhysicsField.Pose ? readPose(reader) : undefined;
  const setup = reader.flagged(flags, TABLE_IDS).get("setup");
  const parent = flags & PhysicsField.Parent ? reader.guid("parent") : undefined;
  if (parent !== undefined) reader.u32("attachment point");
  if (flags & PhysicsField.Children) {
    const children = reader.list(reader.u32(), () => `${formatId(reader.guid())} at ${reader.u32()}`);
    reader.note("children", children.join(", "));
  }
  const scale = reader.flagged(flags, SURFACE).get("scale");
  const velocity = flags & PhysicsField.Velocity ? reader.vec3("velocity") : undefined;
  if (flags & PhysicsField.Acceleration) reader.vec3("acceleration");
  const spin = flags & PhysicsField.Spin ? reader.vec3("spin") : undefined;
  reader.flagged(flags, DEFAULT_EFFECT);
  const stamps = Object.fromEntries(STAMP_NAMES.map((name) => [name, reader.u16(`${name} stamp`)]));
  reader.align();
  return {
    state,
    motion,
    pose,
    parent,
    setup,
    scale,
    velocity,
    spin,
    stamps: stamps as PhysicsDescriptor["stamps"],
  };
}

function readHouseAccess(reader: FieldReader): void {
  reader.skip(12);
  const guests = reader.u16("house guests");
  reader.skip(2 + 8 * guests);
}

function readWeenie(reader: FieldReader): Weenie {
  const flags = reader.u32();
  const name = reader.string("name");
  const classId = reader.packed("class");
  reader.note("icon", formatId(ICON_BASE + reader.packed()));
  const itemType = reader.bits("item type");
  const behaviour = reader.bits("behaviour");
  reader.align();
  const secondFlags = behaviour & HAS_SECOND_FLAGS ? reader.u32() : 0;
  if (flags & WeenieField.PluralName) reader.string("plural name");
  const values = reader.flagged(flags, BEFORE_HOUSE_ACCESS);
  if (flags & WeenieField.HouseAccess) readHouseAccess(reader);
  reader.flagged(flags, AFTER_HOUSE_ACCESS);
  if (secondFlags & ICON_UNDERLAY) reader.packed("icon underlay");
  if (flags & WeenieField.Material) reader.u32("material");
  reader.flagged(secondFlags, SECOND_FLAGS);
  reader.align();
  return {
    name,
    classId,
    itemType,
    behaviour,
    value: values.get("value"),
    spell: values.get("spell"),
    stackSize: values.get("stack size"),
    container: toGuid(values.get("container") ?? 0),
    wielder: toGuid(values.get("wielder") ?? 0),
    equipLocation: values.get("occupies slots") ?? 0,
  };
}

export function readCreate(reader: FieldReader, replaces: boolean): Meaning<"create"> {
  const guid = reader.guid();
  readModelData(reader);
  return { kind: "create", guid, physics: readPhysics(reader), weenie: readWeenie(reader), replaces };
}
