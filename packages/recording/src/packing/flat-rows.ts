// The last values of one type of event, a row to an entity. Floats are kept as bits in one typed array, so a
// change is a sum of integers that allocates nothing, and the rows hold few objects for the collector to copy.
import { malformed } from "./bytes";
import type { RowCodec } from "./codecs";
import { FLAT } from "./points";

const FIRST_ROWS = 16;
/** By form. */
export const WORDS = Uint8Array.of(0, 1, 3, 3, 4);

/** The mask of a member that comes in full. Bit 0 is unused, as in any struct, and a place's cell is bit 1. */
export const fullMask = (form: number): number =>
  form === FLAT.float ? 0b10 : form === FLAT.vector ? 0b1110 : 0b11110;
/** From a mask, a bit for each word. */
export const axesOf = (form: number, mask: number): number => mask >> (form === FLAT.place ? 2 : 1);

export class FlatRows {
  /** The selected row, by column. A float or point has only a sign of its presence here, or its cell. */
  values: unknown[];
  /** The selected row's floats start at `bitsAt`, and a column's at its offset from there. */
  bits: Int32Array;
  floats: Float32Array;
  bitsAt = 0;
  readonly offsets: Uint16Array;
  readonly words: number = 0;
  selected = 0;
  private readonly rows: unknown[][] = [];

  constructor(codec: RowCodec) {
    this.values = codec.rowOf();
    this.offsets = new Uint16Array(codec.names.length);
    for (const { column, form } of codec.members) {
      this.offsets[column] = this.words;
      this.words += WORDS[form] as number;
    }
    this.bits = new Int32Array(this.words * FIRST_ROWS);
    this.floats = new Float32Array(this.bits.buffer);
  }

  get count(): number {
    return this.rows.length;
  }

  /** A new row starts as a copy of the one last selected. */
  select(index: number): void {
    if (index === this.rows.length) this.copySelected();
    const values = this.rows[index];
    if (!values) throw malformed("an event builds on one that is not there");
    this.values = values;
    this.selected = index;
    this.bitsAt = index * this.words;
  }

  /** A float or point that was absent is counted from zero. */
  zero(column: number, form: number): void {
    const at = this.bitsAt + (this.offsets[column] as number);
    for (let word = 0; word < (WORDS[form] as number); word++) this.bits[at + word] = 0;
    this.values[column] = 0;
  }

  private copySelected(): void {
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
