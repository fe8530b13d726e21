// The unpacker's rows of one type of event. Floats stay as bits in one typed array until an event is built, so
// reading a change allocates nothing, and the rows hold no young objects for the collector to copy.
import type { CellId } from "@dreamscope/core";
import { type ByteReader, malformed } from "./bytes";
import { type Member, type RowCodec, SOME_ABSENT } from "./codecs";
import { FLAT, readMask } from "./points";
import { readInteger } from "./scalars";

/** The members of the row that was last read, by their position in this release's layout. */
export interface Row {
  /** Only for a member that is no float or point. */
  plain(column: number): unknown;
  any(column: number): unknown;
}

const FIRST_ROWS = 16;
const WORDS = { [FLAT.none]: 0, [FLAT.float]: 1, [FLAT.vector]: 3, [FLAT.place]: 3, [FLAT.rotation]: 4 };

export class FlatRows implements Row {
  /** A float or point has only a sign of its presence here, or its cell. */
  private readonly rows: unknown[][] = [];
  private values: unknown[];
  private bits: Int32Array;
  private floats: Float32Array;
  private readonly forms: Uint8Array;
  private readonly offsets: Uint16Array;
  private readonly words: number = 0;
  private last = 0;
  private bitsAt = 0;

  constructor(private readonly codec: RowCodec) {
    this.values = codec.rowOf();
    this.forms = new Uint8Array(codec.names.length);
    this.offsets = new Uint16Array(codec.names.length);
    for (const { column, form } of codec.members) {
      this.forms[column] = form;
      this.offsets[column] = this.words;
      this.words += WORDS[form];
    }
    this.bits = new Int32Array(this.words * FIRST_ROWS);
    this.floats = new Float32Array(this.bits.buffer);
  }

  /** Reads a row's number, then its changes. */
  read(input: ByteReader): void {
    const blank = this.rows.length === 0;
    this.select(readInteger(input, this.last));
    const { codec, values } = this;
    const mask = input.varint();
    const absent = mask & SOME_ABSENT ? input.varint() : 0;
    if ((blank ? ~mask | absent : absent) & codec.required) throw malformed("an event lacks a field");
    for (let rest = absent; rest !== 0; rest &= rest - 1) values[codec.lowestOf(rest).column] = undefined;
    for (let rest = mask & ~SOME_ABSENT; rest !== 0; rest &= rest - 1) {
      const member = codec.lowestOf(rest);
      const { column } = member;
      if (member.form === FLAT.none) values[column] = member.codec.read(input, values[column]);
      else this.readFloats(input, member);
    }
  }

  plain(column: number): unknown {
    return this.values[column];
  }

  any(column: number): unknown {
    const value = this.values[column];
    if (value === undefined) return undefined;
    const { floats } = this;
    const at = this.bitsAt + (this.offsets[column] as number);
    switch (this.forms[column]) {
      case FLAT.place:
        return { cell: value as CellId, x: floats[at], y: floats[at + 1], z: floats[at + 2] };
      case FLAT.vector:
        return { x: floats[at], y: floats[at + 1], z: floats[at + 2] };
      case FLAT.rotation:
        return { w: floats[at], x: floats[at + 1], y: floats[at + 2], z: floats[at + 3] };
      case FLAT.float:
        return floats[at];
      default:
        return value;
    }
  }

  private readFloats(input: ByteReader, { form, column }: Member): void {
    const { bits, values } = this;
    const at = this.bitsAt + (this.offsets[column] as number);
    const base = values[column];
    const all = form === FLAT.float ? 0b10 : form === FLAT.vector ? 0b1110 : 0b11110;
    const mask = form === FLAT.float ? all : readMask(input, base, all);
    const axes = mask >> (form === FLAT.place ? 2 : 1);
    if (base === undefined) {
      for (let axis = 0; axes >> axis; axis++) bits[at + axis] = 0;
      values[column] = 0;
    }
    if (form === FLAT.place && mask & 2) values[column] = readInteger(input, values[column] as number);
    input.addSteps(bits, at, axes);
  }

  private select(index: number): void {
    if (index === this.rows.length) this.copyLast();
    const values = this.rows[index];
    if (!values) throw malformed("an event builds on one that is not there");
    this.values = values;
    this.last = index;
    this.bitsAt = index * this.words;
  }

  private copyLast(): void {
    const { words, bitsAt } = this;
    const end = this.rows.length * words;
    if (end + words > this.bits.length) {
      const larger = new Int32Array(4 * end);
      larger.set(this.bits);
      this.bits = larger;
      this.floats = new Float32Array(larger.buffer);
    }
    const { bits } = this;
    for (let word = 0; word < words; word++) bits[end + word] = bits[bitsAt + word] as number;
    this.rows.push(this.values.slice());
  }
}
