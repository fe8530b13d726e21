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
  63432: ["EnterWorldRequest", () => ({ kind: "note" })],
  63063: ["EnterWorld", readEnterWorld],
  63059: ["LogOffRequest", (cursor) => ({ kind: "note", guid: cursor.guid() })],
};

const request =
  (read: (cursor: Cursor) => MoveRequest) =>
  (cursor: Cursor): Meaning => ({ kind: "request", guid: cursor.guid(), request: read(cursor) });

const toContainer = (cursor: Cursor) => ({ container: cursor.guid("container"), slot: cursor.i32("slot") });
const toHand = (cursor: Cursor) => ({ equipLocation: cursor.bits("slots") });
const amount = (cursor: Cursor) => ({ amount: cursor.i32("amount") });

export const GAME_ACTIONS: Layouts = {
  63315: ["AutonomousPosition", (cursor) => readOwnPosition(cursor, "position")],
  63004: ["MoveToState", readMoveToState],
  63003: ["Jump", readJump],
  25: ["PutItemInContainer", request((cursor) => ({ action: "put", ...toContainer(cursor) }))],
  26: ["GetAndWield", request((cursor) => ({ action: "wield", ...toHand(cursor) }))],
  27: ["DropItem", request(() => ({ action: "drop" }))],
  84: [
    "StackableMerge",
    request((cursor) => ({ action: "merge", other: cursor.guid("into"), ...amount(cursor) })),
  ],
  85: [
    "StackableSplitToContainer",
    request((cursor) => ({ action: "split", ...toContainer(cursor), ...amount(cursor) })),
  ],
  86: ["StackableSplitTo3D", request((cursor) => ({ action: "split", ...amount(cursor) }))],
  411: [
    "StackableSplitToWield",
    request((cursor) => ({ action: "split", ...toHand(cursor), ...amount(cursor) })),
  ],
  21: ["Talk", readTalk],
  161: ["LoginComplete", () => ({ kind: "loaded" })],
};
