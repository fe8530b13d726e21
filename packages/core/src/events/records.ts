import { z } from "zod";
import { bits, count, defineEvent, fields, flag, guid, i32, shortId, text } from "./fields";

const direction = z.enum(["server", "client"]);

export const message = defineEvent(
  "message",
  "A game message that was understood, decoded; never raw bytes.",
  {
    /** Who sent it. */
    direction,
    opcode: shortId,
    name: text,
    guid: guid.optional(),
    fields,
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
  kind: z.enum(["chat", "login", "logout", "run", "restart", "note"]),
  label: text,
});
