// Reads the values of a line that a pattern has already matched. Nearly every line is an update, and cutting
// its two dozen numbers out as strings would take longer than all else that is done with it.
import { type Place, toCellId } from "@dreamscope/core";
import { numberFrom } from "./line";

const [MINUS, POINT, ZERO, NINE, EQUALS] = [0x2d, 0x2e, 0x30, 0x39, 0x3d];
/** Up to this, the digits as a whole number are exact, and one division rounds as `Number` does. */
const MOST_DIGITS = 15;
const WORD = /[-\w.?]+/y;

const encoder = new TextEncoder();
/** Bytes are read faster than a string that was cut from another. One line is scanned at a time. */
const LINE_BYTES = new Uint8Array(512);

export class ValueScanner {
  private at = 0;
  private readonly bytes: Uint8Array;

  /** The text is ASCII, and does not end with a value. */
  constructor(private readonly text: string) {
    this.bytes = text.length <= LINE_BYTES.length ? LINE_BYTES : new Uint8Array(text.length);
    encoder.encodeInto(text, this.bytes);
  }

  /** Passes over all up to the next value of a `key=value`. */
  skipKey(): this {
    while (this.at < this.text.length && this.bytes[this.at++] !== EQUALS);
    return this;
  }

  /** Each method is given the text that stands before its value, and passes over as much. */
  skip(before: string): this {
    this.at += before.length;
    return this;
  }

  number(before: string): number | undefined {
    const { bytes } = this;
    const start = this.at + before.length;
    const isNegative = bytes[start] === MINUS;
    const first = isNegative ? start + 1 : start;
    let at = first;
    let digits = 0;
    let scale = 0;
    for (; at < bytes.length; at++) {
      const code = bytes[at] as number;
      if (code === POINT) scale = 1;
      else if (code < ZERO || code > NINE) break;
      else {
        digits = digits * 10 + code - ZERO;
        scale *= 10;
      }
    }
    if (at === first || at - first > MOST_DIGITS) return this.word(start);
    this.at = at;
    return (isNegative ? -digits : digits) / (scale || 1);
  }

  private word(start: number): number | undefined {
    WORD.lastIndex = start;
    const word = WORD.exec(this.text)?.[0];
    this.at = WORD.lastIndex;
    return numberFrom(word);
  }

  count(before: string): number {
    return (this.number(before) ?? 0) | 0;
  }

  /** `0x` and eight hex digits. */
  private id(before: string): number {
    const end = this.at + before.length + 10;
    let id = 0;
    for (let at = end - 8; at < end; at++) {
      const code = this.bytes[at] as number;
      id = (id << 4) | (code <= NINE ? code - ZERO : (code & 7) + 9);
    }
    this.at = end;
    return id >>> 0;
  }

  place(before: string): Place {
    const cell = toCellId(this.id(before));
    const x = Math.fround(this.number(" (") ?? Number.NaN);
    const y = Math.fround(this.number(", ") ?? Number.NaN);
    const z = Math.fround(this.number(", ") ?? Number.NaN);
    this.at++;
    return { cell, x, y, z };
  }

  placeOrNone(before: string): Place | undefined {
    if (this.bytes[this.at + before.length] === ZERO) return this.place(before);
    this.skip(before).skip("none");
    return undefined;
  }
}
