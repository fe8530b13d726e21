// Reads the commonest lines of an event log straight into events: compact, with "type" first. Through JSON.parse
// and the schema, an import takes about three times as long. It gives up on any other line, and the schema decides.
import { z } from "zod";
import { LIMITS } from "../limits";
import { type Builder, builderFor, ENVELOPE, type Row } from "./builders";
import { EVENT_SCHEMAS, EVENT_TYPES, type EventType, type WorldEvent } from "./event";
import { eventLayout, type Layout, type LayoutMember } from "./layout";
import { LineScanner, Token } from "./line-scanner";

const [COMMA, OPEN_LIST, CLOSE_LIST, OPEN, CLOSE] = [0x2c, 0x5b, 0x5d, 0x7b, 0x7d];
const [TYPE, TRUE, FALSE] = [new Token('{"type":'), new Token("true"), new Token("false")];
const [CELL, W, X] = [new Token('{"cell":'), new Token('{"w":'), new Token('{"x":')];
const [THEN_X, THEN_Y, THEN_Z] = [new Token(',"x":'), new Token(',"y":'), new Token(',"z":')];

/** Structs of floats that are read by name, in the one order in which every writer has them. */
const POINTS: Record<string, Slot["kind"]> = {
  "x:f32,y:f32,z:f32": "vector",
  "cell:id,x:f32,y:f32,z:f32": "place",
  "w:f32,x:f32,y:f32,z:f32": "rotation",
};

/** All have one shape, so that `readValue` is one switch and no call through a closure. */
interface Slot {
  readonly name: string;
  readonly key: Token;
  readonly optional: boolean;
  readonly kind: Layout["kind"] | "vector" | "place" | "rotation";
  /** A struct's members, a list's one element, or an enum's values. */
  readonly parts: readonly Slot[];
}

function partsOf(layout: Layout): Slot[] {
  if (layout.kind === "struct") return layout.members.map(slotOf);
  if (layout.kind === "list") return [slotOf({ name: "", optional: false, layout: layout.of })];
  return layout.kind === "enum" ? layout.values.map(wordOf) : [];
}

const wordOf = (name: string): Slot => ({
  name,
  key: new Token(`"${name}"`),
  optional: false,
  kind: "text",
  parts: [],
});

function slotOf({ name, optional, layout }: LayoutMember): Slot {
  const parts = partsOf(layout);
  const point = POINTS[parts.map((part) => `${part.name}:${part.kind}`).join()];
  return { name, key: new Token(`"${name}":`), optional, kind: point ?? layout.kind, parts };
}

const scanner = new LineScanner();

const floatAfter = (key: Token): number => (scanner.token(key) ? Math.fround(scanner.number()) : Number.NaN);
const finite = (value: number): number | undefined => (Number.isFinite(value) ? value : undefined);

function readPoint(kind: Slot["kind"]): unknown {
  let lead = 0;
  if (kind === "place") lead = scanner.token(CELL) ? scanner.id() : Number.NaN;
  else if (kind === "rotation") lead = floatAfter(W);
  const x = floatAfter(kind === "vector" ? X : THEN_X);
  const y = floatAfter(THEN_Y);
  const z = floatAfter(THEN_Z);
  if (!Number.isFinite(lead + x + y + z) || !scanner.byte(CLOSE)) return undefined;
  if (kind === "vector") return { x, y, z };
  return kind === "place" ? { cell: lead, x, y, z } : { w: lead, x, y, z };
}

function readList(element: Slot): unknown[] | undefined {
  if (!scanner.byte(OPEN_LIST)) return undefined;
  const list: unknown[] = [];
  if (scanner.byte(CLOSE_LIST)) return list;
  do {
    const value = readValue(element);
    if (value === undefined) return undefined;
    list.push(value);
  } while (scanner.byte(COMMA));
  return scanner.byte(CLOSE_LIST) ? list : undefined;
}

/** The index of the slot whose key comes next, looking from `first` on and round; -1 for none. */
function findKey(slots: readonly Slot[], first: number): number {
  for (let tried = 0, index = first; tried < slots.length; tried++, index++) {
    if (index >= slots.length) index = 0;
    if (scanner.token((slots[index] as Slot).key)) return index;
  }
  return -1;
}

/** Up to and including the closing brace. */
function readMembers(slots: readonly Slot[], values: unknown[]): boolean {
  let index = -1;
  do {
    index = findKey(slots, index + 1);
    const value = index < 0 ? undefined : readValue(slots[index] as Slot);
    if (value === undefined) return false;
    values[index] = value;
  } while (scanner.byte(COMMA));
  for (let at = 0; at < slots.length; at++)
    if (values[at] === undefined && !slots[at]?.optional) return false;
  return scanner.byte(CLOSE);
}

function readStruct(slots: readonly Slot[]): unknown {
  const values = new Array<unknown>(slots.length);
  if (!scanner.byte(OPEN)) return undefined;
  if (scanner.byte(CLOSE)) return slots.every(({ optional }) => optional) ? {} : undefined;
  if (!readMembers(slots, values)) return undefined;
  const struct: Record<string, unknown> = {};
  for (let at = 0; at < slots.length; at++)
    if (values[at] !== undefined) struct[(slots[at] as Slot).name] = values[at];
  return struct;
}

function readValue({ kind, parts }: Slot): unknown {
  switch (kind) {
    case "count": {
      const count = scanner.number();
      return Number.isSafeInteger(count) && count >= 0 ? count : undefined;
    }
    case "enum": {
      const index = findKey(parts, 0);
      return index < 0 ? undefined : parts[index]?.name;
    }
    case "vector":
    case "place":
    case "rotation":
      return readPoint(kind);
    case "flag":
      return scanner.token(TRUE) || (scanner.token(FALSE) ? false : undefined);
    case "id":
      return finite(scanner.id());
    case "f64":
      return finite(scanner.number());
    case "f32":
      return finite(Math.fround(scanner.number()));
    case "text":
      return scanner.text();
    case "list":
      return readList(parts[0] as Slot);
    case "struct":
      return readStruct(parts);
    default:
      return undefined;
  }
}

class EventValues implements Row {
  constructor(readonly values: unknown[]) {}

  plain(column: number): unknown {
    return this.values[ENVELOPE.length + column];
  }

  any(column: number): unknown {
    return this.plain(column);
  }
}

function defaultOf(type: EventType, name: string): unknown {
  const shape: z.ZodRawShape = EVENT_SCHEMAS[type].shape;
  const schema = shape[name];
  return schema instanceof z.ZodDefault ? schema.parse(undefined) : undefined;
}

/** Only the types that have a builder, which are the frequent ones. */
const READERS = EVENT_TYPES.flatMap(
  (type): { word: Slot; slots: Slot[]; blank: unknown[]; build: Builder }[] => {
    const slots = eventLayout(type).map(slotOf);
    const names = slots.map(({ name }) => name);
    const build = builderFor(type, names.slice(0, ENVELOPE.length), names.slice(ENVELOPE.length));
    const blank = names.map((name) => defaultOf(type, name));
    const plain = !JSON.stringify(eventLayout(type)).includes('"value"');
    return build && plain ? [{ word: wordOf(type), slots, blank, build }] : [];
  },
);
const TYPE_WORDS = READERS.map(({ word }) => word);

/** The event of a line in the usual form. Undefined says nothing about whether the line is valid. */
export function readEventLine(line: string): WorldEvent | undefined {
  if (!scanner.start(line) || !scanner.token(TYPE)) return undefined;
  const reader = READERS[findKey(TYPE_WORDS, 0)];
  if (!reader || !scanner.byte(COMMA)) return undefined;
  const values = reader.blank.slice();
  if (!readMembers(reader.slots, values) || !scanner.ended || (values[0] as number) > LIMITS.frames.most)
    return undefined;
  return reader.build(values, new EventValues(values)) as WorldEvent;
}
