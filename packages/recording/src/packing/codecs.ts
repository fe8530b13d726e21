// Builds codecs from two layouts: the stored one says what the bytes hold, and this release's says what an
// event may hold. So members can be added to core, in any position, and old data still reads.
import { InputError, type Layout, type LayoutMember } from "@dreamscope/core";
import { type ByteReader, type ByteWriter, malformed } from "./bytes";
import { type Form, formOf, POINT_CODECS } from "./points";
import { type Codec, SCALAR_CODECS } from "./scalars";
import { SMALL_STRUCT_CODECS } from "./small-structs";

/** A scalar's kind, a list of one element, or a struct's members in order. */
export type StoredLayout = string | [StoredLayout] | { [member: string]: StoredLayout };
export type Struct = Record<string, unknown>;

/** A mask has a bit for each member and one more, and must stay a positive 32-bit integer. */
const MOST_MEMBERS = 30;
/** The bit that announces a second mask, of the members that are now absent. */
const SOME_ABSENT = 1;

export const fromNewerRelease = (what: string): InputError =>
  new InputError(`made by a newer Dreamscope: this one does not know ${what}. Upgrade to open it.`);

export const isStruct = (value: unknown): value is Struct =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const storedMembers = (members: readonly LayoutMember[]): Record<string, StoredLayout> =>
  Object.fromEntries(members.map(({ name, layout }) => [name, storedLayout(layout)]));

function storedLayout(layout: Layout): StoredLayout {
  if (layout.kind === "struct") return storedMembers(layout.members);
  return layout.kind === "list" ? [storedLayout(layout.of)] : layout.kind;
}

export interface Member {
  readonly name: string;
  /** Its position in this release's layout, and so in a row. */
  readonly column: number;
  readonly codec: Codec;
  readonly form: Form;
}

export const lacking = (name: string): TypeError => new TypeError(`An event lacks its "${name}"`);

export function writeMasks(out: ByteWriter, changed: number, absent: number): void {
  out.varint(absent ? changed | SOME_ABSENT : changed);
  if (absent) out.varint(absent);
}

/** Packs a struct as a mask of the members that differ from `row`, then those members; updates `row`. */
export class RowCodec {
  readonly names: readonly string[];
  readonly members: readonly Member[];
  readonly required: number = 0;

  constructor(stored: unknown, current: readonly LayoutMember[]) {
    if (!isStruct(stored) || Object.keys(stored).length > MOST_MEMBERS)
      throw malformed("its layout is wrong");
    this.names = current.map(({ name }) => name);
    this.members = Object.entries(stored).map(([name, layout]) => {
      const column = this.names.indexOf(name);
      const member = current[column];
      if (!member) throw fromNewerRelease(`the field "${name}"`);
      const codec = codecFor(layout, member.layout, name);
      return { name, column, codec, form: formOf(codec) };
    });
    for (const { name } of current.filter(({ optional }) => !optional)) {
      const index = this.members.findIndex((member) => member.name === name);
      if (index < 0) throw malformed(`its layout lacks "${name}"`);
      this.required |= 2 << index;
    }
  }

  rowOf(struct?: Struct): unknown[] {
    return this.names.map((name) => struct?.[name]);
  }

  /** Adds the row's members to `struct`, but for the absent ones. */
  fill(struct: Struct, row: readonly unknown[]): Struct {
    for (const { name, column } of this.members) if (row[column] !== undefined) struct[name] = row[column];
    return struct;
  }

  same(a: Struct, b: Struct): boolean {
    return this.members.every(({ name, codec }) => isSame(codec, a[name], b[name]));
  }

  /** `given` is laid out as a row, from `first` on. */
  write(out: ByteWriter, given: readonly unknown[], row: unknown[], first = 0): void {
    let changed = 0;
    let absent = 0;
    let bit = 2;
    for (const { name, column, codec } of this.members) {
      const value = given[first + column];
      if (value !== undefined) changed |= isSame(codec, value, row[column]) ? 0 : bit;
      else if (this.required & bit) throw lacking(name);
      else if (row[column] !== undefined) absent |= bit;
      bit <<= 1;
    }
    writeMasks(out, changed, absent);
    for (let rest = changed | absent; rest !== 0; rest &= rest - 1) {
      const { column, codec } = this.lowestOf(rest);
      const value = given[first + column];
      if (value !== undefined) codec.write(out, value, row[column]);
      row[column] = value;
    }
  }

  read(input: ByteReader, row: unknown[], blank: boolean): void {
    for (let rest = this.readMasks(input, row, blank); rest !== 0; rest &= rest - 1) {
      const { column, codec } = this.lowestOf(rest);
      row[column] = codec.read(input, row[column]);
    }
  }

  /** Clears what is now absent, and gives the mask of what follows. A `blank` row needs every required member. */
  readMasks(input: ByteReader, row: unknown[], blank: boolean): number {
    const mask = input.varint();
    const absent = mask & SOME_ABSENT ? input.varint() : 0;
    if ((blank ? ~mask | absent : absent) & this.required) throw malformed("an event lacks a field");
    for (let rest = absent; rest !== 0; rest &= rest - 1) row[this.lowestOf(rest).column] = undefined;
    return mask & ~SOME_ABSENT;
  }

  lowestOf(mask: number): Member {
    const member = this.members[30 - Math.clz32(mask & -mask)];
    if (!member) throw malformed("an event has a field too many");
    return member;
  }
}

export function isSame(codec: Codec, a: unknown, b: unknown): boolean {
  if (typeof a === "number") return Object.is(a, b);
  return a === b || (typeof a === "object" && b !== undefined && codec.same(a, b));
}

function structCodec(rows: RowCodec): Codec<Struct> {
  return {
    same: (a, b) => rows.same(a, b),
    write: (out, value, base) => rows.write(out, rows.rowOf(value), rows.rowOf(base)),
    read(input, base) {
      const row = rows.rowOf(base);
      rows.read(input, row, base === undefined);
      return rows.fill({}, row);
    },
  };
}

/** A queue loses its head and gains a tail, so a list says where in its base it starts. */
function listCodec(element: Codec): Codec<readonly unknown[]> {
  return {
    same: (a, b) => a.length === b.length && a.every((value, index) => isSame(element, value, b[index])),
    write(out, list, base = []) {
      out.varint(list.length);
      if (list.length === 0) return;
      const start = Math.max(
        0,
        base.findIndex((value) => isSame(element, value, list[0])),
      );
      out.varint(start);
      for (let at = 0; at < list.length; at++) element.write(out, list[at], base[start + at] ?? list[at - 1]);
    },
    read(input, base = []) {
      const length = input.count();
      const start = length && input.varint();
      const list = new Array<unknown>(length);
      let previous: unknown;
      for (let at = 0; at < length; at++) {
        previous = element.read(input, start + at < base.length ? base[start + at] : previous);
        list[at] = previous;
      }
      return list;
    },
  };
}

/** Values are stored by name, so that adding one renumbers nothing. */
function enumCodec(values: readonly string[], name: string): Codec<string> {
  const known = new Map(values.map((value) => [value, value]));
  return {
    same: Object.is,
    write(out, value) {
      if (!known.has(value)) throw new TypeError(`"${value}" is no value of "${name}"`);
      out.text(value);
    },
    read(input) {
      const text = input.text();
      const value = known.get(text);
      if (value === undefined) throw fromNewerRelease(`the ${name} ${JSON.stringify(text.slice(0, 40))}`);
      return value;
    },
  };
}

function codecFor(stored: unknown, current: Layout, name: string): Codec {
  if (current.kind === "struct") {
    const rows = new RowCodec(stored, current.members);
    const plain = current.members.every(({ optional }) => !optional);
    const key = JSON.stringify(stored);
    return (plain && (POINT_CODECS.get(key) ?? SMALL_STRUCT_CODECS.get(key))) || structCodec(rows);
  }
  if (current.kind === "list" && Array.isArray(stored) && stored.length === 1) {
    return listCodec(codecFor(stored[0], current.of, name));
  }
  if (current.kind === "list" || stored !== current.kind) throw fromNewerRelease(`this form of "${name}"`);
  return current.kind === "enum" ? enumCodec(current.values, name) : SCALAR_CODECS[current.kind];
}
