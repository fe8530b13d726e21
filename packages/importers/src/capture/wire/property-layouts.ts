// biome-ignore-all lint/complexity/useSimpleNumberKeys: opcodes are known by their hex
// Updates of one numbered property. A private one is about the player. Those that hold text are not decoded.
import type { FieldReader, NumberType } from "./field-reader";
import type { Layouts, Meaning } from "./message";

const HOLDER_KEYS: Readonly<Record<number, "container" | "wielder">> = { 2: "container", 3: "wielder" };
const EQUIPMENT_KEY = 10;
const ATTACKER_KEY = 11;
const HEALTH = 2;
const VITALS = { [HEALTH]: "health", 4: "stamina", 6: "mana" };

function readInstanceId(reader: FieldReader): Meaning {
  reader.u8("counter");
  const guid = reader.guid();
  const role = HOLDER_KEYS[reader.u32("key")];
  const holder = reader.guid(role ?? "value");
  return role ? { kind: "holder", guid, role, holder } : { kind: "note", guid };
}

function readOwnInstanceId(reader: FieldReader): Meaning {
  reader.u8("counter");
  const key = reader.u32("key");
  const value = reader.guid("value");
  return key === ATTACKER_KEY && value ? { kind: "attacker", attacker: value } : { kind: "note" };
}

function readInt(reader: FieldReader): Meaning {
  reader.u8("counter");
  const guid = reader.guid();
  if (reader.u32("key") === EQUIPMENT_KEY) {
    return { kind: "equipment", guid, equipLocation: reader.bits("occupies slots") };
  }
  reader.i32("value");
  return { kind: "note", guid };
}

function readOwnVital(reader: FieldReader): Meaning {
  reader.u8("counter");
  const vital = reader.named("vital", VITALS);
  const points = reader.u32("value");
  return vital === HEALTH ? { kind: "health", points } : { kind: "note" };
}

const property =
  (scope: "public" | "private", type: NumberType) =>
  (reader: FieldReader): Meaning => {
    reader.u8("counter");
    const guid = scope === "public" ? reader.guid() : undefined;
    reader.u32("key");
    reader[type]("value");
    return { kind: "note", guid };
  };

export const PROPERTY_MESSAGES: Layouts = {
  0x02cd: ["PrivateUpdateInt", property("private", "i32")],
  0x02ce: ["UpdateInt", readInt],
  0x02cf: ["PrivateUpdateInt64", property("private", "i64")],
  0x02d0: ["UpdateInt64", property("public", "i64")],
  0x02d1: ["PrivateUpdateBool", property("private", "u32")],
  0x02d2: ["UpdateBool", property("public", "u32")],
  0x02d3: ["PrivateUpdateFloat", property("private", "f64")],
  0x02d4: ["UpdateFloat", property("public", "f64")],
  0x02d7: ["PrivateUpdateDataId", property("private", "bits")],
  0x02d8: ["UpdateDataId", property("public", "bits")],
  0x02d9: ["PrivateUpdateInstanceId", readOwnInstanceId],
  0x02da: ["UpdateInstanceId", readInstanceId],
  0x02e9: ["PrivateUpdateVitalLevel", readOwnVital],
};
