import { z } from "zod";
import { bits, count, defineEvent, f32, flag, guid, i32, shortId, text } from "./fields";

export const request = defineEvent(
  "request",
  "A stage in the life of a request by the player, other than to move an item.",
  {
    /** What is used or given, the vendor, or the target of a spell; with none of those, the player. */
    guid,
    action: z.enum(["use", "give", "cast", "buy", "sell"]),
    stage: z.enum(["requested", "done", "refused"]),
    /** Counts the requests from 1. An answer has the number of its request. */
    number: count,
    /** What the item is used on, or who is given it. */
    target: guid.optional(),
    spell: count.optional(),
    amount: i32.optional(),
    error: count.optional(),
  },
);

export const combat = defineEvent("combat", "A step of a fight.", {
  /** The opponent, or who died or was launched. Absent where a message gives only a name that several bear. */
  guid: guid.optional(),
  /**
   * The player attacks, and hits, misses or kills. An opponent turns on the player, who is hurt or evades.
   * Anyone dies. A missile appears.
   */
  kind: z.enum(["attack", "hit", "miss", "kill", "attacked", "hurt", "evade", "death", "missile"]),
  damage: count.optional(),
  damageType: bits.optional(),
  critical: flag.optional(),
  /** The killer of a player. */
  by: guid.optional(),
  /** For a missile: the spell that it carries. */
  spell: count.optional(),
  /** For an attack on the player: the attacker's name, where no object that the client holds bears it. */
  unheldName: text.optional(),
});

export const health = defineEvent("health", "A creature's health, as the server told it.", {
  guid,
  /** Of its greatest health, from 0 to 1. Only the player's own is told in points. */
  share: f32.optional(),
  points: count.optional(),
});

export const reference = defineEvent(
  "reference",
  "A message named an object that the client does not hold.",
  {
    guid,
    /** Who sent the message, and its opcode. */
    direction: z.enum(["server", "client"]),
    opcode: shortId,
    /** What the object is to the message. */
    role: z.enum(["subject", "attacker", "target", "parent"]),
    absence: z.enum(["never-created", "forgotten", "deleted"]),
    /** The frame at which it was forgotten or deleted. */
    since: count.optional(),
  },
);
