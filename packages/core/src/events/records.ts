import { z } from "zod";
import { bits, count, defineEvent, fields, flag, guid, i32, shortId, text } from "./fields";

const direction = z.enum(["server", "client"]);

export const message = defineEvent(
  "message",
  "A game message, with its fields if it was understood; never raw bytes.",
  {
    /** Who sent it. */
    direction,
    /** For a game event or action, its inner opcode. */
    opcode: shortId,
    name: text,
    guid: guid.optional(),
    fields,
    /** In bytes, with the opcode. */
    size: count.optional(),
    /** Around a game event 0xF7B0, and around an action 0xF7B1. */
    outerOpcode: shortId.optional(),
    decoded: flag.optional(),
  },
);

export const lost = defineEvent("lost", "A message whose fragments never all arrived.", {
  direction,
  messageId: text,
  received: count,
  expected: count,
  /** The frame of its first fragment: a message is given up only when the session ends. */
  begunAt: count.optional(),
});

export const item = defineEvent("item", "What one server message said about an item; 0 clears a holder.", {
  guid,
  cause: z.enum(["create", "update", "remove"]),
  container: guid.optional(),
  slot: i32.optional(),
  wielder: guid.optional(),
  equipLocation: bits.optional(),
  stackSize: i32.optional(),
});

export const listing = defineEvent("listing", "A container's contents, as the server listed them.", {
  guid,
  items: z.array(guid),
});

export const log = defineEvent("log", "A tagged line of a log.", {
  tag: text,
  /** Lines with unknown tags may hold anything, and are shared only when the user says so. */
  known: flag,
  guid: guid.optional(),
  text,
  fields,
});

export const marker = defineEvent("marker", "A moment worth a mark on the timeline.", {
  /** A `comment` is from a capture file. Its label may hold anything, and is shared only when the user says so. */
  kind: z.enum(["chat", "login", "logout", "run", "restart", "note", "disconnect", "comment"]),
  label: text,
});
