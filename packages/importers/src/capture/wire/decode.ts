import { CLIENT_MESSAGES, GAME_ACTIONS } from "./client-layouts";
import { FieldReader, Malformed } from "./field-reader";
import type { Direction, Layouts, Message } from "./message";
import { ACTION_NAMES, EVENT_NAMES, MESSAGE_NAMES } from "./opcode-names";
import { GAME_EVENTS, SERVER_MESSAGES } from "./server-layouts";

export const GAME_EVENT = 0xf7b0;
const GAME_ACTION = 0xf7b1;

interface Family {
  readonly layouts: Layouts;
  readonly names: Readonly<Record<number, string>>;
  /** For one that is wrapped: the opcode around it, and the bytes up to the end of the inner one. */
  readonly wrapping?: { readonly opcode: number; readonly headBytes: number };
}

const PLAIN: Readonly<Record<Direction, Family>> = {
  server: { layouts: SERVER_MESSAGES, names: MESSAGE_NAMES },
  client: { layouts: CLIENT_MESSAGES, names: MESSAGE_NAMES },
};
const WRAPPED: Readonly<Record<Direction, Required<Family>>> = {
  server: { layouts: GAME_EVENTS, names: EVENT_NAMES, wrapping: { opcode: GAME_EVENT, headBytes: 16 } },
  client: { layouts: GAME_ACTIONS, names: ACTION_NAMES, wrapping: { opcode: GAME_ACTION, headBytes: 12 } },
};

function understand(reader: FieldReader, read: Layouts[number][1]): Message["understood"] | Malformed {
  try {
    const meaning = read(reader);
    return reader.left > 0
      ? new Malformed(`${reader.left} bytes are left over`)
      : { meaning, fields: reader.fields };
  } catch (error) {
    if (error instanceof Malformed) return error;
    throw error;
  }
}

/**
 * A message is understood only if a known layout takes its bytes exactly: half-read values could be anything.
 * Throws `Malformed` if it is too short to have an opcode.
 */
export function decodeMessage(bytes: Uint8Array, direction: Direction): Message {
  const reader = new FieldReader(bytes);
  const first = reader.u32();
  const { wrapping } = WRAPPED[direction];
  const isWrapped = first === wrapping.opcode && bytes.length >= wrapping.headBytes;
  const { layouts, names } = (isWrapped ? WRAPPED : PLAIN)[direction];
  const player = isWrapped && direction === "server" ? reader.guid() : undefined;
  const order = isWrapped ? reader.u32("order") : undefined;
  const opcode = isWrapped ? reader.u32() : first;
  const layout = layouts[opcode];
  const name = layout?.[0] ?? names[opcode] ?? "Unknown";
  const outcome =
    first === wrapping.opcode && !isWrapped
      ? new Malformed("its head is cut short")
      : layout && understand(reader, layout[1]);
  const isBad = outcome instanceof Malformed;
  return {
    direction,
    opcode,
    outerOpcode: isWrapped ? first : undefined,
    name,
    size: bytes.length,
    order,
    player,
    understood: isBad ? undefined : outcome,
    problem: isBad ? `${name}: ${outcome.message}` : undefined,
  };
}
