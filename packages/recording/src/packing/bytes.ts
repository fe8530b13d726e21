import { InputError, viewOf } from "@dreamscope/core";

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const LONE_SURROGATE = /\p{Surrogate}/u;

/** How a text is spelled. UTF-8 cannot hold a lone surrogate, so such a text keeps its code units. */
const REPEATED = 0;
const UTF8 = 1;
const CODE_UNITS = 2;
const SPELLINGS = 3;

export const malformed = (what: string): InputError => new InputError(`the packed data is damaged: ${what}`);

export const toJsonBytes = (value: unknown): Uint8Array => encoder.encode(JSON.stringify(value));

/** Undefined when the bytes are not JSON. */
export function fromJsonBytes(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(decoder.decode(bytes));
  } catch {
    return undefined;
  }
}

/** Where `wanted` first starts in `bytes`, or -1. */
export function findBytes(bytes: Uint8Array, wanted: Uint8Array, from = 0): number {
  const lead = wanted[0] ?? 0;
  for (let at = bytes.indexOf(lead, from); at >= 0; at = bytes.indexOf(lead, at + 1)) {
    if (wanted.every((byte, index) => bytes[at + index] === byte)) return at;
  }
  return -1;
}

export class ByteWriter {
  length = 0;
  private buffer: Uint8Array;
  private view: DataView;
  private readonly texts = new Map<string, number>();

  constructor(capacity = 1024) {
    this.buffer = new Uint8Array(capacity);
    this.view = viewOf(this.buffer);
  }

  /** A view that the next write may leave behind. */
  get written(): Uint8Array {
    return this.buffer.subarray(0, this.length);
  }

  /** Seven bits to a byte, the lowest first, for any whole number below 2^53. */
  varint(value: number): void {
    this.reserve(8);
    const { buffer } = this;
    let at = this.length;
    let rest = value;
    for (; rest > 0x7fffffff; rest = Math.floor(rest / 0x80)) buffer[at++] = rest | 0x80;
    let low = rest | 0;
    for (; low > 0x7f; low >>= 7) buffer[at++] = low | 0x80;
    buffer[at++] = low;
    this.length = at;
  }

  /** A signed 32-bit number as a zigzag varint. Lengths are as good as random, so it does not branch on them. */
  steps(steps: number): void {
    const code = (steps << 1) ^ (steps >> 31);
    this.reserve(5);
    const length = ((38 - Math.clz32(code | 1)) / 7) | 0;
    const spread =
      (code & 0x7f) | ((code << 1) & 0x7f00) | ((code << 2) & 0x7f0000) | ((code << 3) & 0x7f000000);
    const more = length === 5 ? 0x80808080 : 0x808080 >> (32 - 8 * length);
    this.view.setInt32(this.length, spread | more, true);
    this.buffer[this.length + 4] = code >>> 28;
    this.length += length;
  }

  float64(value: number): void {
    this.reserve(8);
    this.view.setFloat64(this.length, Number.isNaN(value) ? Number.NaN : value, true);
    this.length += 8;
  }

  bytes(bytes: Uint8Array): void {
    this.reserve(bytes.length);
    this.buffer.set(bytes, this.length);
    this.length += bytes.length;
  }

  /** Spells a text out once, and refers back to it after that. */
  text(value: string): void {
    const known = this.texts.get(value);
    if (known !== undefined) {
      this.varint(known * SPELLINGS + REPEATED);
      return;
    }
    this.texts.set(value, this.texts.size);
    if (this.ascii(value)) return;
    if (LONE_SURROGATE.test(value)) {
      this.varint(value.length * SPELLINGS + CODE_UNITS);
      for (let index = 0; index < value.length; index++) this.varint(value.charCodeAt(index));
    } else {
      const utf8 = encoder.encode(value);
      this.varint(utf8.length * SPELLINGS + UTF8);
      this.bytes(utf8);
    }
  }

  /** Most text is ASCII, whose length in bytes is known, so it is encoded in place. Writes nothing of other text. */
  private ascii(value: string): boolean {
    const start = this.length;
    this.varint(value.length * SPELLINGS + UTF8);
    this.reserve(value.length);
    const end = this.length + value.length;
    const isAscii = encoder.encodeInto(value, this.buffer.subarray(this.length, end)).read === value.length;
    this.length = isAscii ? end : start;
    return isAscii;
  }

  private reserve(more: number): void {
    if (this.length + more <= this.buffer.length) return;
    const larger = new Uint8Array(Math.max(this.buffer.length * 2, this.length + more));
    larger.set(this.written);
    this.buffer = larger;
    this.view = viewOf(larger);
  }
}

export class ByteReader {
  offset = 0;
  private readonly texts: string[] = [];

  private readonly view: DataView;

  constructor(private readonly buffer: Uint8Array) {
    this.view = viewOf(buffer);
  }

  get remaining(): number {
    return this.buffer.length - this.offset;
  }

  varint(): number {
    const byte = this.byte();
    return byte < 0x80 ? byte : this.restOfVarint(byte);
  }

  /** For each bit of `mask`, adds a zigzag varint to the next of `words`. */
  addSteps(words: Int32Array, first: number, mask: number): void {
    const { view } = this;
    const safe = this.buffer.length - 5;
    for (let rest = mask; rest !== 0; rest &= rest - 1) {
      const { offset } = this;
      let code: number;
      if (offset > safe) code = this.varint() | 0;
      else {
        // The lengths are as good as random, so they are worked out without a branch to mispredict.
        const word = view.getInt32(offset, true);
        const ends = ~word & 0x80808080;
        const kept = word & (ends ^ (ends - 1));
        code = (kept & 0x7f) | ((kept >> 1) & 0x3f80) | ((kept >> 2) & 0x1fc000) | ((kept >> 3) & 0xfe00000);
        if (ends === 0) code |= view.getUint8(offset + 4) << 28;
        this.offset = offset + (ends === 0 ? 5 : 4 - (Math.clz32(ends & -ends) >> 3));
      }
      const at = first + 31 - Math.clz32(rest & -rest);
      words[at] = (words[at] as number) + ((code >>> 1) ^ -(code & 1));
    }
  }

  /** The length of something whose every element takes at least a byte. */
  count(): number {
    return this.fitting(this.varint());
  }

  float64(): number {
    this.offset += this.fitting(8);
    return this.view.getFloat64(this.offset - 8, true);
  }

  bytes(length: number): Uint8Array {
    const start = this.offset;
    this.offset += this.fitting(length);
    return this.buffer.subarray(start, this.offset);
  }

  text(): string {
    const code = this.varint();
    const number = Math.floor(code / SPELLINGS);
    if (code % SPELLINGS === REPEATED) {
      const known = this.texts[number];
      if (known === undefined) throw malformed("it repeats a text that it never gave");
      return known;
    }
    const value = code % SPELLINGS === UTF8 ? decoder.decode(this.bytes(number)) : this.codeUnits(number);
    this.texts.push(value);
    return value;
  }

  private codeUnits(length: number): string {
    return Array.from({ length: this.fitting(length) }, () => String.fromCharCode(this.varint())).join("");
  }

  private restOfVarint(first: number): number {
    let low = first & 0x7f;
    for (let shift = 7; shift < 28; shift += 7) {
      const byte = this.byte();
      low |= (byte & 0x7f) << shift;
      if (byte < 0x80) return low;
    }
    return this.highBits() * 2 ** 28 + low;
  }

  private highBits(): number {
    let high = 0;
    for (let shift = 0; shift < 28; shift += 7) {
      const byte = this.byte();
      high |= (byte & 0x7f) << shift;
      if (byte < 0x80) return high;
    }
    throw malformed("a number is too long");
  }

  private byte(): number {
    const byte = this.buffer[this.offset++];
    if (byte === undefined) throw malformed("it ends early");
    return byte;
  }

  private fitting(length: number): number {
    if (length > this.remaining) throw malformed("it ends early");
    return length;
  }
}
