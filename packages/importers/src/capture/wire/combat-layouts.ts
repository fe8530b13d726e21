// biome-ignore-all lint/complexity/useSimpleNumberKeys: opcodes are known by their hex
// The sentences that announce a death are chat, so they are read without a label and never kept.
import type { FieldReader } from "./field-reader";
import type { Layouts, Meaning } from "./message";

const DAMAGE_TYPES = {
  0x001: "slash",
  0x002: "pierce",
  0x004: "bludgeon",
  0x008: "cold",
  0x010: "fire",
  0x020: "acid",
  0x040: "electric",
  0x080: "health",
  0x100: "stamina",
  0x200: "mana",
  0x400: "nether",
};

function readDamage(reader: FieldReader, outcome: "hit" | "hurt"): Meaning {
  const opponent = reader.string("opponent");
  const damageType = reader.named("damage type", DAMAGE_TYPES);
  reader.f64("share of health");
  const damage = reader.u32("damage");
  if (outcome === "hurt") reader.u32("body part");
  const critical = reader.note("critical", reader.u32() !== 0);
  reader.i64("conditions");
  return { kind: "blow", outcome, opponent, blow: { damage, damageType, critical } };
}

const evasion =
  (outcome: "miss" | "evade") =>
  (reader: FieldReader): Meaning => ({
    kind: "blow",
    outcome,
    opponent: reader.string("opponent"),
    blow: {},
  });

function readAttackDone(reader: FieldReader): Meaning {
  reader.u32("error");
  return { kind: "note" };
}

function readOwnDeath(reader: FieldReader): Meaning {
  reader.string();
  return { kind: "death" };
}

function readPlayerKilled(reader: FieldReader): Meaning {
  reader.string();
  return { kind: "death", guid: reader.guid(), by: reader.guid("killer") || undefined };
}

export const COMBAT_MESSAGES: Layouts = { 0x019e: ["PlayerKilled", readPlayerKilled] };

export const COMBAT_EVENTS: Layouts = {
  0x01a7: ["AttackDone", readAttackDone],
  0x01ac: ["VictimNotification", readOwnDeath],
  0x01ad: ["KillerNotification", (reader) => ({ kind: "kill", sentence: reader.string() })],
  0x01b1: ["AttackerNotification", (reader) => readDamage(reader, "hit")],
  0x01b2: ["DefenderNotification", (reader) => readDamage(reader, "hurt")],
  0x01b3: ["EvasionAttackerNotification", evasion("miss")],
  0x01b4: ["EvasionDefenderNotification", evasion("evade")],
  0x01b8: ["CommenceAttack", () => ({ kind: "note" })],
  0x01c0: [
    "UpdateHealth",
    (reader) => ({ kind: "health", guid: reader.guid(), share: reader.f32("health") }),
  ],
};
