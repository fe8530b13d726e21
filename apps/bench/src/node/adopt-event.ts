// How the baseline makes events of parsed JSON. The schemas would cost several times what JSON.parse does and
// flatter the comparison, so this converts a line where it lies, and leaves any unusual one to the schema.
import {
  EVENT_SCHEMAS,
  EVENT_TYPES,
  type EventType,
  eventLayout,
  type Layout,
  type LayoutMember,
  LIMITS,
  type Scalar,
  type WorldEvent,
} from "@dreamscope/core";

const HEX_DIGITS = Int8Array.from({ length: 128 }, (_, code) =>
  "0123456789ABCDEF".indexOf(String.fromCharCode(code)),
);

/** The value as memory holds it, or undefined to give up. */
type Read = (json: unknown) => unknown;
type Json = Record<string, unknown>;

function readId(json: unknown): number | undefined {
  if (typeof json === "number") return json >>> 0 === json ? json : undefined;
  if (typeof json !== "string" || json.length < 3 || json.length > 10 || !json.startsWith("0x"))
    return undefined;
  let id = 0;
  for (let at = 2; at < json.length; at++) {
    const digit = HEX_DIGITS[json.charCodeAt(at)] ?? -1;
    if (digit < 0) return undefined;
    id = (id << 4) | digit;
  }
  return id >>> 0;
}

const finite = (json: unknown): unknown => (Number.isFinite(json) ? json : undefined);

const SCALARS: Record<Scalar, Read> = {
  f32: (json) => (typeof json === "number" ? finite(Math.fround(json)) : undefined),
  f64: finite,
  count: (json) => (Number.isSafeInteger(json) && (json as number) >= 0 ? json : undefined),
  i32: (json) => (typeof json === "number" && (json | 0) === json ? json : undefined),
  id: readId,
  flag: (json) => (typeof json === "boolean" ? json : undefined),
  text: (json) => (typeof json === "string" ? json : undefined),
  value: (json) => {
    if (Array.isArray(json)) return json.every(Number.isFinite) ? json : undefined;
    return json === null || typeof json === "string" || typeof json === "boolean" ? json : finite(json);
  },
};

function listReader(read: Read): Read {
  return (json) => {
    if (!Array.isArray(json)) return undefined;
    for (let index = 0; index < json.length; index++) {
      const value = read(json[index]);
      if (value === undefined) return undefined;
      json[index] = value;
    }
    return json;
  };
}

function structReader(members: readonly LayoutMember[]): Read {
  const slots = new Map(
    members.map(({ name, optional, layout }) => [
      name,
      { needed: Number(!optional), read: readerOf(layout) },
    ]),
  );
  const needed = members.filter(({ optional }) => !optional).length;
  return (json) => {
    if (typeof json !== "object" || json === null || Array.isArray(json)) return undefined;
    const struct = json as Json;
    let found = 0;
    for (const key in struct) {
      const slot = slots.get(key);
      const written = struct[key];
      const value = slot?.read(written);
      if (slot === undefined || value === undefined) return undefined;
      if (value !== written) struct[key] = value;
      found += slot.needed;
    }
    return found === needed ? struct : undefined;
  };
}

function readerOf(layout: Layout): Read {
  if (layout.kind === "struct") return structReader(layout.members);
  if (layout.kind === "list") return listReader(readerOf(layout.of));
  if (layout.kind !== "enum") return SCALARS[layout.kind];
  const values = new Set<unknown>(layout.values);
  return (json) => (values.has(json) ? json : undefined);
}

const defaultsOf = (type: EventType): { name: string; value: unknown }[] =>
  Object.entries(EVENT_SCHEMAS[type].shape).flatMap(([name, schema]) =>
    schema.def.type === "default" ? [{ name, value: schema.parse(undefined) }] : [],
  );

function eventReader(type: EventType): (json: Json) => WorldEvent | undefined {
  const defaults = defaultsOf(type);
  const read = structReader([
    { name: "type", optional: false, layout: { kind: "text" } },
    ...eventLayout(type).map((member) =>
      defaults.some(({ name }) => name === member.name) ? { ...member, optional: true } : member,
    ),
  ]);
  return (json) => {
    const event = read(json) as WorldEvent | undefined;
    if (!event || event.frame > LIMITS.frames.most) return undefined;
    for (const { name, value } of defaults) if (json[name] === undefined) json[name] = value;
    return event;
  };
}

/** A layout does not know that a matrix has sixteen values, so the types with one are left to the schema. */
const READERS = new Map<unknown, ReturnType<typeof eventReader>>(
  EVENT_TYPES.filter((type) => !("transform" in EVENT_SCHEMAS[type].shape)).map((type) => [
    type,
    eventReader(type),
  ]),
);

/** Makes parsed JSON into its event, in place. Undefined when only `eventFromJson` can tell what it is. */
export const adoptEvent = (json: Json): WorldEvent | undefined => READERS.get(json.type)?.(json);
