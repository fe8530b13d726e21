// biome-ignore-all lint/complexity/useSimpleNumberKeys: opcodes are known by their hex
import { formatId } from "@dreamscope/core";
import { COMBAT_EVENTS, COMBAT_MESSAGES } from "./combat-layouts";
import type { FieldReader } from "./field-reader";
import type { Layouts, Meaning } from "./message";
import { readMovement, readPositionPack } from "./motion-layouts";
import { readCreate, readModelData } from "./object-layouts";
import { PROPERTY_MESSAGES } from "./property-layouts";

function readDelete(reader: FieldReader): Meaning {
  const meaning = { kind: "delete", guid: reader.guid(), instance: reader.u16("instance stamp") } as const;
  reader.align();
  return meaning;
}

function readParent(reader: FieldReader): Meaning {
  const parent = reader.guid("parent");
  const guid = reader.guid();
  reader.u32("attachment point");
  reader.u32("placement");
  const parentInstance = reader.u16("parent's instance stamp");
  return { kind: "parent", guid, parent, parentInstance, position: reader.u16("position stamp") };
}

function readTeleport(reader: FieldReader): Meaning {
  reader.u16("teleport stamp");
  reader.align();
  return { kind: "teleport" };
}

function readPositionAndMovement(reader: FieldReader): Meaning {
  const guid = reader.guid();
  const pack = readPositionPack(reader);
  return { kind: "position", guid, pack, movement: readMovement(reader, pack.stamps.instance) };
}

function readAppearance(reader: FieldReader): Meaning {
  const guid = reader.guid();
  readModelData(reader);
  const instance = reader.u16("instance stamp");
  return { kind: "appearance", guid, instance, stamp: reader.u16("appearance stamp") };
}

function readStackSize(reader: FieldReader): Meaning {
  reader.u8("counter");
  return {
    kind: "stack",
    guid: reader.guid(),
    stackSize: reader.i32("stack size"),
    value: reader.i32("value"),
  };
}

const effect =
  (what: string, strength: string) =>
  (reader: FieldReader): Meaning => {
    const guid = reader.guid();
    reader.u32(what);
    reader.f32(strength);
    return { kind: "note", guid };
  };

function readError(reader: FieldReader): Meaning {
  reader.u32("error");
  return { kind: "note" };
}

/** The text is free, and so never kept. */
function readErrorWithText(reader: FieldReader): Meaning {
  const meaning = readError(reader);
  reader.string();
  return meaning;
}

/** The reason is free text, and so never kept. */
function readBoot(reader: FieldReader): Meaning {
  reader.skip(reader.left);
  return { kind: "booted" };
}

export const SERVER_MESSAGES: Layouts = {
  0xf745: ["ObjectCreate", (reader) => readCreate(reader, false)],
  0xf7db: ["UpdateObject", (reader) => readCreate(reader, true)],
  0xf746: ["PlayerCreate", (reader) => ({ kind: "player", guid: reader.guid() })],
  0xf747: ["ObjectDelete", readDelete],
  0xf748: [
    "UpdatePosition",
    (reader) => ({ kind: "position", guid: reader.guid(), pack: readPositionPack(reader) }),
  ],
  0xf749: ["ParentEvent", readParent],
  0xf74a: [
    "PickupEvent",
    (reader) => ({
      kind: "pickup",
      guid: reader.guid(),
      instance: reader.u16("instance stamp"),
      position: reader.u16("position stamp"),
    }),
  ],
  0xf74b: [
    "SetState",
    (reader) => ({
      kind: "state",
      guid: reader.guid(),
      state: reader.bits("physics state"),
      instance: reader.u16("instance stamp"),
      stamp: reader.u16("state stamp"),
    }),
  ],
  0xf74c: [
    "MovementEvent",
    (reader) => ({
      kind: "movement",
      guid: reader.guid(),
      movement: readMovement(reader, reader.u16("instance stamp")),
    }),
  ],
  0xf74e: [
    "VectorUpdate",
    (reader) => ({
      kind: "vector",
      guid: reader.guid(),
      velocity: reader.vec3("velocity"),
      spin: reader.vec3("spin"),
      instance: reader.u16("instance stamp"),
      stamp: reader.u16("vector stamp"),
    }),
  ],
  0xf751: ["PlayerTeleport", readTeleport],
  0xf619: ["PositionAndMovement", readPositionAndMovement],
  0xf625: ["AppearanceEvent", readAppearance],
  0x0024: ["InventoryRemoveObject", (reader) => ({ kind: "remove", guid: reader.guid() })],
  0x0197: ["SetStackSize", readStackSize],
  0xf750: ["Sound", effect("sound", "volume")],
  0xf755: ["PlayEffect", effect("effect", "speed")],
  0xf659: ["CharacterError", readError],
  0xf7dc: ["AccountBoot", readBoot],
  ...PROPERTY_MESSAGES,
  ...COMBAT_MESSAGES,
  0xf7df: ["ServerReady", () => ({ kind: "note" })],
  0xf653: ["LogOff", () => ({ kind: "logOff" })],
};

function readPut(reader: FieldReader): Meaning {
  const [guid, container, slot] = [reader.guid(), reader.guid("container"), reader.i32("slot")];
  reader.u32("kind");
  return { kind: "put", guid, container, slot };
}

function readContents(reader: FieldReader): Meaning {
  const guid = reader.guid();
  const items = reader.list(reader.u32(), () => {
    const item = reader.guid();
    reader.skip(4);
    return item;
  });
  reader.note("items", items.map((item) => formatId(item)).join(" "));
  return { kind: "contents", guid, items };
}

export const GAME_EVENTS: Layouts = {
  0x0022: ["PutInContainer", readPut],
  0x0023: [
    "Wield",
    (reader) => ({ kind: "wield", guid: reader.guid(), equipLocation: reader.bits("slots") }),
  ],
  0x0196: ["ViewContents", readContents],
  0x019a: ["PutIn3D", (reader) => ({ kind: "dropped", guid: reader.guid() })],
  0x00a0: [
    "ServerSaysFailed",
    (reader) => ({ kind: "failed", guid: reader.guid(), error: reader.u32("error") }),
  ],
  0x0052: ["CloseContainer", (reader) => ({ kind: "closed", guid: reader.guid() })],
  0x01c7: ["UseDone", (reader) => ({ kind: "useDone", error: reader.u32("error") })],
  0x028a: ["WeenieError", readError],
  0x028b: ["WeenieErrorWithString", readErrorWithText],
  ...COMBAT_EVENTS,
};
