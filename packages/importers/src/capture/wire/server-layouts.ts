// biome-ignore-all lint/complexity/useSimpleNumberKeys: opcodes are known by their hex
import { formatId } from "@dreamscope/core";
import type { Cursor } from "./cursor";
import type { Layouts, Meaning } from "./message";
import { readMovement, readPositionPack } from "./motion-layouts";
import { readCreate, readModelData } from "./object-layouts";

const HOLDER_KEYS: Readonly<Record<number, "container" | "wielder">> = { 2: "container", 3: "wielder" };
const EQUIPMENT_KEY = 10;

function readDelete(cursor: Cursor): Meaning {
  const meaning = { kind: "delete", guid: cursor.guid(), instance: cursor.u16("instance stamp") } as const;
  cursor.align();
  return meaning;
}

function readParent(cursor: Cursor): Meaning {
  const parent = cursor.guid("parent");
  const guid = cursor.guid();
  cursor.u32("attachment point");
  cursor.u32("placement");
  const parentInstance = cursor.u16("parent's instance stamp");
  return { kind: "parent", guid, parent, parentInstance, position: cursor.u16("position stamp") };
}

function readTeleport(cursor: Cursor): Meaning {
  cursor.u16("teleport stamp");
  cursor.align();
  return { kind: "teleport" };
}

function readPositionAndMovement(cursor: Cursor): Meaning {
  const guid = cursor.guid();
  const pack = readPositionPack(cursor);
  return { kind: "position", guid, pack, movement: readMovement(cursor, pack.stamps.instance) };
}

function readAppearance(cursor: Cursor): Meaning {
  const guid = cursor.guid();
  readModelData(cursor);
  const instance = cursor.u16("instance stamp");
  return { kind: "appearance", guid, instance, stamp: cursor.u16("appearance stamp") };
}

function readStackSize(cursor: Cursor): Meaning {
  cursor.u8("counter");
  return {
    kind: "stack",
    guid: cursor.guid(),
    stackSize: cursor.i32("stack size"),
    value: cursor.i32("value"),
  };
}

function readInstanceId(cursor: Cursor): Meaning {
  cursor.u8("counter");
  const guid = cursor.guid();
  const role = HOLDER_KEYS[cursor.u32("key")];
  const holder = cursor.guid(role ?? "value");
  return role ? { kind: "holder", guid, role, holder } : { kind: "note", guid };
}

function readOwnInstanceId(cursor: Cursor): Meaning {
  cursor.u8("counter");
  cursor.u32("key");
  cursor.guid("value");
  return { kind: "note" };
}

function readInt(cursor: Cursor): Meaning {
  cursor.u8("counter");
  const guid = cursor.guid();
  if (cursor.u32("key") === EQUIPMENT_KEY) {
    return { kind: "equipment", guid, equipLocation: cursor.bits("occupies slots") };
  }
  cursor.i32("value");
  return { kind: "note", guid };
}

export const SERVER_MESSAGES: Layouts = {
  0xf745: ["ObjectCreate", readCreate],
  0xf7db: ["UpdateObject", readCreate],
  0xf746: ["PlayerCreate", (cursor) => ({ kind: "player", guid: cursor.guid() })],
  0xf747: ["ObjectDelete", readDelete],
  0xf748: [
    "UpdatePosition",
    (cursor) => ({ kind: "position", guid: cursor.guid(), pack: readPositionPack(cursor) }),
  ],
  0xf749: ["ParentEvent", readParent],
  0xf74a: [
    "PickupEvent",
    (cursor) => ({
      kind: "pickup",
      guid: cursor.guid(),
      instance: cursor.u16("instance stamp"),
      position: cursor.u16("position stamp"),
    }),
  ],
  0xf74b: [
    "SetState",
    (cursor) => ({
      kind: "state",
      guid: cursor.guid(),
      state: cursor.bits("physics state"),
      instance: cursor.u16("instance stamp"),
      stamp: cursor.u16("state stamp"),
    }),
  ],
  0xf74c: [
    "MovementEvent",
    (cursor) => ({
      kind: "movement",
      guid: cursor.guid(),
      movement: readMovement(cursor, cursor.u16("instance stamp")),
    }),
  ],
  0xf74e: [
    "VectorUpdate",
    (cursor) => ({
      kind: "vector",
      guid: cursor.guid(),
      velocity: cursor.vec3("velocity"),
      spin: cursor.vec3("spin"),
      instance: cursor.u16("instance stamp"),
      stamp: cursor.u16("vector stamp"),
    }),
  ],
  0xf751: ["PlayerTeleport", readTeleport],
  0xf619: ["PositionAndMovement", readPositionAndMovement],
  0xf625: ["AppearanceEvent", readAppearance],
  0x0024: ["InventoryRemoveObject", (cursor) => ({ kind: "remove", guid: cursor.guid() })],
  0x0197: ["SetStackSize", readStackSize],
  0x02da: ["UpdateInstanceId", readInstanceId],
  0x02d9: ["PrivateUpdateInstanceId", readOwnInstanceId],
  0x02ce: ["UpdateInt", readInt],
  0xf7df: ["ServerReady", () => ({ kind: "note" })],
  0xf653: ["LogOff", () => ({ kind: "logOff" })],
};

function readPut(cursor: Cursor): Meaning {
  const [guid, container, slot] = [cursor.guid(), cursor.guid("container"), cursor.i32("slot")];
  cursor.u32("kind");
  return { kind: "put", guid, container, slot };
}

function readContents(cursor: Cursor): Meaning {
  const guid = cursor.guid();
  const items = cursor.list(cursor.u32(), () => {
    const item = cursor.guid();
    cursor.skip(4);
    return item;
  });
  cursor.note("items", items.map((item) => formatId(item)).join(" "));
  return { kind: "contents", guid, items };
}

export const GAME_EVENTS: Layouts = {
  0x0022: ["PutInContainer", readPut],
  0x0023: [
    "Wield",
    (cursor) => ({ kind: "wield", guid: cursor.guid(), equipLocation: cursor.bits("slots") }),
  ],
  0x0196: ["ViewContents", readContents],
  0x019a: ["PutIn3D", (cursor) => ({ kind: "dropped", guid: cursor.guid() })],
  0x00a0: [
    "ServerSaysFailed",
    (cursor) => ({ kind: "failed", guid: cursor.guid(), error: cursor.u32("error") }),
  ],
  0x0052: ["CloseContainer", (cursor) => ({ kind: "note", guid: cursor.guid() })],
};
