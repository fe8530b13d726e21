// biome-ignore-all lint/complexity/useSimpleNumberKeys: opcodes are known by their hex
import { formatId, type Guid } from "@dreamscope/core";
import type { FieldReader } from "./field-reader";
import type { Layouts, Meaning, MoveRequest } from "./message";
import { readJump, readMoveToState, readOwnPosition } from "./motion-layouts";

const COMBAT_MODES = { 1: "peace", 2: "melee", 4: "missile", 8: "magic" };

function readEnterWorld(reader: FieldReader): Meaning {
  const guid = reader.guid();
  // The account name: read without a label, and so never kept.
  reader.string();
  return { kind: "enter", guid };
}

/** Only the moment is of use: reporters type to mark one. */
function readTalk(reader: FieldReader): Meaning {
  reader.skip(reader.left);
  return { kind: "chat" };
}

const aboutObject = (reader: FieldReader): Meaning => ({ kind: "note", guid: reader.guid() });

export const CLIENT_MESSAGES: Layouts = {
  0xf7c8: ["EnterWorldRequest", () => ({ kind: "enter" })],
  0xf657: ["EnterWorld", readEnterWorld],
  0xf653: ["LogOffRequest", (reader) => ({ kind: "note", guid: reader.guid() })],
  0xf6ea: ["ForceObjectDescSend", aboutObject],
};

const move =
  (read: (reader: FieldReader) => MoveRequest) =>
  (reader: FieldReader): Meaning => ({ kind: "move", guid: reader.guid(), request: read(reader) });

const toContainer = (reader: FieldReader) => ({
  container: reader.guid("container"),
  slot: reader.i32("slot"),
});
const toHand = (reader: FieldReader) => ({ equipLocation: reader.bits("slots") });
const amount = (reader: FieldReader) => ({ amount: reader.i32("amount") });

function readUseWithTarget(reader: FieldReader): Meaning {
  return { kind: "request", guid: reader.guid(), request: { action: "use", target: reader.guid("target") } };
}

function readGive(reader: FieldReader): Meaning {
  const target = reader.guid("target");
  return { kind: "request", guid: reader.guid(), request: { action: "give", target, ...amount(reader) } };
}

function readCast(reader: FieldReader, guid?: Guid): Meaning {
  return { kind: "request", guid, request: { action: "cast", spell: reader.u32("spell") } };
}

function readTrade(reader: FieldReader, action: "buy" | "sell"): Meaning {
  const guid = reader.guid();
  const items = reader.list(reader.u32(), () => `${reader.i32()} of ${formatId(reader.guid())}`);
  reader.note("items", items.join(", "));
  // Retail's client ends a purchase with its currency. ACE does not read it, so other clients may leave it out.
  if (action === "buy" && reader.left > 0) reader.u32("currency");
  return { kind: "request", guid, request: { action } };
}

const attack =
  (strength: string) =>
  (reader: FieldReader): Meaning => {
    const guid = reader.guid();
    reader.u32("height");
    reader.f32(strength);
    return { kind: "attack", guid };
  };

function readCombatMode(reader: FieldReader): Meaning {
  reader.named("mode", COMBAT_MODES);
  return { kind: "note" };
}

export const GAME_ACTIONS: Layouts = {
  0xf753: ["AutonomousPosition", (reader) => readOwnPosition(reader)],
  0xf61c: ["MoveToState", readMoveToState],
  0xf61b: ["Jump", readJump],
  0x0019: ["PutItemInContainer", move((reader) => ({ action: "put", ...toContainer(reader) }))],
  0x001a: ["GetAndWield", move((reader) => ({ action: "wield", ...toHand(reader) }))],
  0x001b: ["DropItem", move(() => ({ action: "drop" }))],
  0x0054: [
    "StackableMerge",
    move((reader) => ({ action: "merge", other: reader.guid("into"), ...amount(reader) })),
  ],
  0x0055: [
    "StackableSplitToContainer",
    move((reader) => ({ action: "split", ...toContainer(reader), ...amount(reader) })),
  ],
  0x0056: ["StackableSplitTo3D", move((reader) => ({ action: "split", ...amount(reader) }))],
  0x019b: [
    "StackableSplitToWield",
    move((reader) => ({ action: "split", ...toHand(reader), ...amount(reader) })),
  ],
  0x0036: ["Use", (reader) => ({ kind: "request", guid: reader.guid(), request: { action: "use" } })],
  0x0035: ["UseWithTarget", readUseWithTarget],
  0x00cd: ["GiveObject", readGive],
  0x005f: ["Buy", (reader) => readTrade(reader, "buy")],
  0x0060: ["Sell", (reader) => readTrade(reader, "sell")],
  0x0048: ["CastUntargetedSpell", (reader) => readCast(reader)],
  0x004a: ["CastTargetedSpell", (reader) => readCast(reader, reader.guid())],
  0x0008: ["TargetedMeleeAttack", attack("power")],
  0x000a: ["TargetedMissileAttack", attack("accuracy")],
  0x01b7: ["CancelAttack", () => ({ kind: "note" })],
  0x0053: ["ChangeCombatMode", readCombatMode],
  0x01bf: ["QueryHealth", aboutObject],
  0x00c8: ["IdentifyObject", aboutObject],
  0x0195: ["NoLongerViewingContents", (reader) => ({ kind: "closed", guid: reader.guid() })],
  0x0015: ["Talk", readTalk],
  0x00a1: ["LoginComplete", () => ({ kind: "loaded" })],
};
