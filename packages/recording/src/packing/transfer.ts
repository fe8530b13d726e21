// Events on their way between two threads of one program. A file's packing saves bytes. This one saves the
// reader's time, which in a browser is the page's: it reads a crowd's frame in half the time.
import {
  type Builder,
  builderFor,
  ENVELOPE,
  EVENT_TYPES,
  type EventType,
  eventLayout,
  type Layout,
  type LayoutMember,
  type Place,
  type Rotation,
  type Vec3,
  type WorldEvent,
} from "@dreamscope/core";
import { formOfLayout, type Struct } from "./codecs";
import { ownMembers } from "./event-packing";
import { FLAT } from "./points";
import { FLOAT, LIST, PLACE, ROTATION, STRUCT, VECTOR, WordReader, WordWriter } from "./words";

/** Only this release can read it. To keep events, use `packEvents`. */
export interface Transfer {
  /** For each event: twice its type's number, plus 1 if a new envelope follows; then its members in order. */
  readonly words: Int32Array;
  /** The table of values, after those that the layout gives both ends. */
  readonly values: readonly unknown[];
}

type Write = (out: WordWriter, value: unknown) => void;

interface MemberWriter {
  readonly name: string;
  readonly write: Write;
}

interface TypeCodec {
  readonly members: readonly MemberWriter[];
  readonly build: Builder;
}

const FLAT_TAGS = {
  [FLAT.float]: FLOAT,
  [FLAT.vector]: VECTOR,
  [FLAT.place]: PLACE,
  [FLAT.rotation]: ROTATION,
};

/** Undefined for a value that the table holds. */
function tagOf(layout: Layout): number | undefined {
  const form = formOfLayout(layout);
  if (form !== FLAT.none) return FLAT_TAGS[form];
  return layout.kind === "struct" ? STRUCT : layout.kind === "list" ? LIST : undefined;
}

/** The names and the enumerated values within a layout. */
function textsIn(layout: Layout): readonly string[] {
  if (layout.kind === "struct")
    return layout.members.flatMap((member) => [member.name, ...textsIn(member.layout)]);
  return layout.kind === "list" ? textsIn(layout.of) : layout.kind === "enum" ? layout.values : [];
}

function listWriter(write: Write): Write {
  return (out, list) => {
    out.word((list as unknown[]).length);
    for (const element of list as unknown[]) write(out, element);
  };
}

function structWriter(members: readonly MemberWriter[]): Write {
  return (out, struct) => {
    for (const { name, write } of members) {
      const value = (struct as Struct)[name];
      if (value === undefined) continue;
      out.value(name);
      write(out, value);
    }
    out.value(undefined);
  };
}

function floatsWriter(tag: number): Write {
  return (out, value) => {
    if (tag === FLOAT) return out.float(value as number);
    if (tag === PLACE) out.value((value as Place).cell);
    if (tag === ROTATION) out.float((value as Rotation).w);
    out.axes(value as Vec3);
  };
}

function writerFor(layout: Layout): Write {
  const tag = tagOf(layout);
  if (tag === undefined) return (out, value) => out.value(value);
  let write = floatsWriter(tag);
  if (layout.kind === "list") write = listWriter(writerFor(layout.of));
  if (layout.kind === "struct" && tag === STRUCT) write = structWriter(layout.members.map(memberWriter));
  return (out, value) => {
    if (value === undefined) return out.value(value);
    out.word(tag);
    write(out, value);
  };
}

const memberWriter = ({ name, layout }: LayoutMember): MemberWriter => ({ name, write: writerFor(layout) });

function codecFor(type: EventType): TypeCodec {
  const own = ownMembers(type);
  const names = own.map(({ name }) => name);
  const plain = own.map(({ layout }) => formOfLayout(layout) === FLAT.none);
  const allNames = [...ENVELOPE, ...names];
  const byName: Builder = (envelope, row) => {
    const values = [...envelope, ...names.map((_, column) => row.any(column))];
    const event: Struct = { type };
    for (const [at, name] of allNames.entries()) if (values[at] !== undefined) event[name] = values[at];
    return event;
  };
  return {
    members: own.map(memberWriter),
    build: builderFor(type, ENVELOPE, names, (column) => plain[column] === true) ?? byName,
  };
}

class Vocabulary {
  readonly codecs = EVENT_TYPES.map(codecFor);
  readonly numbers = new Map(EVENT_TYPES.map((type, number) => [type, number]));
  /** A text from here is the program's own, and compares faster than one that was sent. */
  readonly table: readonly unknown[] = [
    ...[undefined, false, true],
    ...new Set(EVENT_TYPES.flatMap((type) => textsIn({ kind: "struct", members: eventLayout(type) }))),
  ];
  readonly places = new Map(this.table.map((value, place) => [value, place]));
}

let vocabulary: Vocabulary | undefined;

export function packForTransfer(events: readonly WorldEvent[]): Transfer {
  vocabulary ??= new Vocabulary();
  const { codecs, numbers, places } = vocabulary;
  const out = new WordWriter(places);
  let last: Struct | undefined;
  for (const event of events as readonly Struct[]) {
    const number = numbers.get(event.type as EventType) as number;
    const hasNewEnvelope = ENVELOPE.some((name) => !Object.is(event[name], last?.[name]));
    out.word(2 * number + Number(hasNewEnvelope));
    if (hasNewEnvelope) for (const name of ENVELOPE) out.value(event[name]);
    for (const { name, write } of (codecs[number] as TypeCodec).members) write(out, event[name]);
    last = event;
  }
  return { words: out.written, values: out.values };
}

export function unpackTransferred({ words, values }: Transfer): WorldEvent[] {
  vocabulary ??= new Vocabulary();
  const { codecs, table } = vocabulary;
  const reader = new WordReader(words, table.concat(values));
  const events: WorldEvent[] = [];
  let envelope: unknown[] = [];
  while (!reader.isAtEnd) {
    const head = reader.word();
    if (head & 1) envelope = ENVELOPE.map(() => reader.plain());
    events.push((codecs[head >> 1] as TypeCodec).build(envelope, reader) as WorldEvent);
  }
  return events;
}
