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

/** A mask must stay a positive 32-bit integer, which leaves a bit for each of this many members. */
const MEMBERS_A_MASK = 29;
/** The bit that announces a second mask, of the members that are now absent. */
const SOME_ABSENT = 1;
/** The bit that announces changes among the later members of a wider struct, with masks of their own. */
const MORE_MEMBERS = 2 << MEMBERS_A_MASK;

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

/** Packs a struct as a mask of the members that differ from `row`, then those members; updates `row`. */
export class RowCodec {
  readonly names: readonly string[];
  /** Those of one mask. `more` packs the rest, into the same row. */
  readonly members: readonly Member[];
  readonly more: RowCodec | undefined;
  readonly required: number = 0;
  /** Every mask that was written, joined; undefined before the first. */
  private written: number | undefined;

  constructor(stored: unknown, current: readonly LayoutMember[], skipped = 0) {
    if (!isStruct(stored)) throw malformed("its layout is wrong");
    this.names = current.map(({ name }) => name);
    const entries = Object.entries(stored).slice(skipped);
    this.members = entries.slice(0, MEMBERS_A_MASK).map(([name, layout]) => {
      const column = this.names.indexOf(name);
      const member = current[column];
      if (!member) throw fromNewerRelease(`the field "${name}"`);
      const codec = codecFor(layout, member.layout, name);
      return { name, column, codec, form: formOf(codec) };
    });
    for (const { name } of current.filter(({ optional }) => !optional)) {
      if (!Object.hasOwn(stored, name)) throw malformed(`its layout lacks "${name}"`);
      const index = this.members.findIndex((member) => member.name === name);
      if (index >= 0) this.required |= 2 << index;
    }
    if (entries.length > MEMBERS_A_MASK) this.more = new RowCodec(stored, current, skipped + MEMBERS_A_MASK);
    if (this.more?.required) this.required |= MORE_MEMBERS;
  }

  rowOf(struct?: Struct): unknown[] {
    return this.names.map((name) => struct?.[name]);
  }

  /** Adds the row's members to `struct`, but for the absent ones. */
  fill(struct: Struct, row: readonly unknown[]): Struct {
    for (const { name, column } of this.members) if (row[column] !== undefined) struct[name] = row[column];
    return this.more?.fill(struct, row) ?? struct;
  }

  same(a: Struct, b: Struct): boolean {
    const same = this.members.every(({ name, codec }) => isSame(codec, a[name], b[name]));
    return same && (this.more?.same(a, b) ?? true);
  }

  /** Whether `stored`, an older layout of this struct or none, has every member that was ever written. */
  wroteWithin(stored: unknown): boolean {
    const { written } = this;
    if (written === undefined) return true;
    if (!isStruct(stored)) return false;
    const isWithin = ({ name, codec }: Member, index: number): boolean =>
      !(written & (2 << index)) || (name in stored && (codec.wroteWithin?.(stored[name]) ?? true));
    return this.members.every(isWithin) && (this.more?.wroteWithin(stored) ?? true);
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
    this.writeHead(out, changed, absent, given, row, first);
    for (let rest = changed | absent; rest !== 0; rest &= rest - 1) {
      const { column, codec } = this.lowestOf(rest);
      const value = given[first + column];
      if (value !== undefined) codec.write(out, value, row[column]);
      row[column] = value;
    }
  }

  /** Writes all that comes before this mask's members: the masks, and what changed in `more`. */
  writeHead(
    out: ByteWriter,
    changed: number,
    absent: number,
    given: readonly unknown[],
    row: unknown[],
    first: number,
  ): void {
    const more = this.more?.differs(given, row, first) ? this.more : undefined;
    this.written = (this.written ?? 0) | changed;
    out.varint(changed | (absent ? SOME_ABSENT : 0) | (more ? MORE_MEMBERS : 0));
    if (absent) out.varint(absent);
    more?.write(out, given, row, first);
  }

  /** A required member that is lacking counts as a difference, so that writing it is refused. */
  private differs(given: readonly unknown[], row: readonly unknown[], first: number): boolean {
    const differs = ({ column, codec }: Member, index: number): boolean =>
      given[first + column] === undefined
        ? row[column] !== undefined || (this.required & (2 << index)) !== 0
        : !isSame(codec, given[first + column], row[column]);
    return this.members.some(differs) || (this.more?.differs(given, row, first) ?? false);
  }

  read(input: ByteReader, row: unknown[], blank: boolean): void {
    for (let rest = this.readHead(input, row, blank); rest !== 0; rest &= rest - 1) {
      const { column, codec } = this.lowestOf(rest);
      row[column] = codec.read(input, row[column]);
    }
  }

  /** Reads what `writeHead` wrote, and gives the mask of what follows. A `blank` row needs every required member. */
  readHead(input: ByteReader, row: unknown[], blank: boolean): number {
    const mask = input.varint();
    const absent = mask & SOME_ABSENT ? input.varint() : 0;
    if ((blank ? ~mask | absent : absent) & this.required) throw malformed("an event lacks a field");
    for (let rest = absent; rest !== 0; rest &= rest - 1) row[this.lowestOf(rest).column] = undefined;
    if (!this.more || !(mask & MORE_MEMBERS)) return mask & ~SOME_ABSENT;
    this.more.read(input, row, blank);
    return mask & ~(SOME_ABSENT | MORE_MEMBERS);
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
    wroteWithin: (stored) => rows.wroteWithin(stored),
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
    wroteWithin: (stored) => Array.isArray(stored) && (element.wroteWithin?.(stored[0]) ?? true),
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

/** Whether a value of this release's layout is a float or a point, and which. */
export const formOfLayout = (layout: Layout): Form => formOf(codecFor(storedLayout(layout), layout, ""));
