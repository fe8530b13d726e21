// biome-ignore-all lint/complexity/useSimpleNumberKeys: opcodes are known by their hex
import type { Cursor } from "./cursor";
import type { Layouts, Meaning, MoveRequest } from "./message";
import { readJump, readMoveToState, readOwnPosition } from "./motion-layouts";

function readEnterWorld(cursor: Cursor): Meaning {
  const guid = cursor.guid();
  // The account name: read without a label, and so never kept.
  cursor.string();
  return { kind: "enter", guid };
}

/** Only the moment is of use: reporters type to mark one. */
function readTalk(cursor: Cursor): Meaning {
  cursor.skip(cursor.left);
  return { kind: "chat" };
}

export const CLIENT_MESSAGES: Layouts = {
  0xf7c8: ["EnterWorldRequest", () => ({ kind: "note" })],
  0xf657: ["EnterWorld", readEnterWorld],
  0xf653: ["LogOffRequest", (cursor) => ({ kind: "note", guid: cursor.guid() })],
};

const request =
  (read: (cursor: Cursor) => MoveRequest) =>
  (cursor: Cursor): Meaning => ({ kind: "request", guid: cursor.guid(), request: read(cursor) });

const toContainer = (cursor: Cursor) => ({ container: cursor.guid("container"), slot: cursor.i32("slot") });
const toHand = (cursor: Cursor) => ({ equipLocation: cursor.bits("slots") });
const amount = (cursor: Cursor) => ({ amount: cursor.i32("amount") });

export const GAME_ACTIONS: Layouts = {
  0xf753: ["AutonomousPosition", (cursor) => readOwnPosition(cursor, "position")],
  0xf61c: ["MoveToState", readMoveToState],
  0xf61b: ["Jump", readJump],
  0x0019: ["PutItemInContainer", request((cursor) => ({ action: "put", ...toContainer(cursor) }))],
  0x001a: ["GetAndWield", request((cursor) => ({ action: "wield", ...toHand(cursor) }))],
  0x001b: ["DropItem", request(() => ({ action: "drop" }))],
  0x0054: [
    "StackableMerge",
    request((cursor) => ({ action: "merge", other: cursor.guid("into"), ...amount(cursor) })),
  ],
  0x0055: [
    "StackableSplitToContainer",
    request((cursor) => ({ action: "split", ...toContainer(cursor), ...amount(cursor) })),
  ],
  0x0056: ["StackableSplitTo3D", request((cursor) => ({ action: "split", ...amount(cursor) }))],
  0x019b: [
    "StackableSplitToWield",
    request((cursor) => ({ action: "split", ...toHand(cursor), ...amount(cursor) })),
  ],
  0x0015: ["Talk", readTalk],
  0x00a1: ["LoginComplete", () => ({ kind: "loaded" })],
};
