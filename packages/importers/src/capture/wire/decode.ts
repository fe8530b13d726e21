import { CLIENT_MESSAGES, GAME_ACTIONS } from "./client-layouts";
import { Cursor, Malformed } from "./cursor";
import type { Direction, Layouts, Message } from "./message";
import { GAME_EVENTS, SERVER_MESSAGES } from "./server-layouts";

const GAME_EVENT = 0xf7b0;
const GAME_ACTION = 0xf7b1;

function readHead(cursor: Cursor, direction: Direction): [head: Message, layouts: Layouts] {
  const opcode = cursor.u32();
  if (direction === "server" && opcode === GAME_EVENT) {
    return [
      { direction, player: cursor.guid(), order: cursor.u32("order"), opcode: cursor.u32() },
      GAME_EVENTS,
    ];
  }
  if (direction === "client" && opcode === GAME_ACTION) {
    return [{ direction, order: cursor.u32("order"), opcode: cursor.u32() }, GAME_ACTIONS];
  }
  return [{ direction, opcode }, direction === "server" ? SERVER_MESSAGES : CLIENT_MESSAGES];
}

/** Throws `Malformed` unless a known layout takes the bytes exactly: half-read values could be anything. */
export function decodeMessage(bytes: Uint8Array, direction: Direction): Message {
  const cursor = new Cursor(bytes);
  const [head, layouts] = readHead(cursor, direction);
  const layout = layouts[head.opcode];
  if (!layout) return head;
  const [name, read] = layout;
  try {
    const meaning = read(cursor);
    if (cursor.left > 0) throw new Malformed(`${cursor.left} bytes are left over`);
    return { understood: { name, meaning, fields: cursor.fields }, ...head };
  } catch (error) {
    throw error instanceof Malformed ? new Malformed(`${name}: ${error.message}`) : error;
  }
}
