// Values as 32-bit words. A float lies as it is, and any other scalar is its place in a table of values.
import type { Row, Vec3 } from "@dreamscope/core";
import type { Struct } from "./codecs";

/** A word below zero announces one of these. A list then has its length, and a struct each member's name. */
export const [FLOAT, VECTOR, PLACE, ROTATION, LIST, STRUCT] = [-1, -2, -3, -4, -5, -6];

/** A map takes -0 for 0. */
const MINUS_ZERO = Symbol("-0");

export class WordWriter {
  private words = new Int32Array(1024);
  private length = 0;
  readonly values: unknown[] = [];
  private floats = new Float32Array(this.words.buffer);
  private readonly places = new Map<unknown, number>();

  /** `known` gives the places of the values that the reader has already. */
  constructor(private readonly known: ReadonlyMap<unknown, number>) {}

  get written(): Int32Array {
    return this.words.slice(0, this.length);
  }

  word(word: number): void {
    const at = this.add();
    this.words[at] = word;
  }

  float(value: number): void {
    const at = this.add();
    this.floats[at] = value;
  }

  axes({ x, y, z }: Vec3): void {
    this.float(x);
    this.float(y);
    this.float(z);
  }

  value(value: unknown): void {
    const key = Object.is(value, -0) ? MINUS_ZERO : value;
    let place = this.known.get(key) ?? this.places.get(key);
    if (place === undefined) {
      place = this.known.size + this.values.push(value) - 1;
      this.places.set(key, place);
    }
    this.word(place);
  }

  private add(): number {
    if (this.length === this.words.length) {
      const larger = new Int32Array(4 * this.length);
      larger.set(this.words);
      this.words = larger;
      this.floats = new Float32Array(larger.buffer);
    }
    return this.length++;
  }
}

/** As a `Row`, it gives the next member whatever the column, so a builder must ask for them in order. */
export class WordReader implements Row {
  private at = 0;
  private readonly floats: Float32Array;

  constructor(
    private readonly words: Int32Array,
    private readonly table: readonly unknown[],
  ) {
    this.floats = new Float32Array(words.buffer, words.byteOffset, words.length);
  }

  get isAtEnd(): boolean {
    return this.at >= this.words.length;
  }

  word(): number {
    return this.words[this.at++] as number;
  }

  plain(): unknown {
    const word = this.word();
    return word >= 0 ? this.table[word] : word === LIST ? this.list() : this.struct();
  }

  any(): unknown {
    const { floats, at } = this;
    switch (this.words[at]) {
      case FLOAT:
        this.at += 2;
        return floats[at + 1];
      case VECTOR:
        this.at += 4;
        return { x: floats[at + 1], y: floats[at + 2], z: floats[at + 3] };
      case PLACE:
        this.at += 5;
        return {
          cell: this.table[this.words[at + 1] as number],
          x: floats[at + 2],
          y: floats[at + 3],
          z: floats[at + 4],
        };
      case ROTATION:
        this.at += 5;
        return { w: floats[at + 1], x: floats[at + 2], y: floats[at + 3], z: floats[at + 4] };
      default:
        return this.plain();
    }
  }

  private list(): unknown[] {
    const list: unknown[] = [];
    for (let left = this.word(); left > 0; left--) list.push(this.any());
    return list;
  }

  private struct(): Struct {
    const struct: Struct = {};
    for (let name = this.plain(); name !== undefined; name = this.plain())
      struct[name as string] = this.any();
    return struct;
  }
}
