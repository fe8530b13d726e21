// Reads the values of a line that a pattern has already matched. Nearly every line is an update, and cutting
// its two dozen numbers out as strings would take longer than all else that is done with it.
import { type Place, toCellId } from "@dreamscope/core";
import { numberFrom } from "./line";

const [MINUS, POINT, ZERO, NINE] = [0x2d, 0x2e, 0x30, 0x39];
/** Up to this, the digits as a whole number are exact, and one division rounds as `Number` does. */
const MOST_DIGITS = 15;
const WORD = /[-\w.?]+/y;

export class ValueScanner {
  private at = 0;

  constructor(private readonly text: string) {}

  /** Each method is given the text that stands before its value, and passes over as much. */
  skip(before: string): this {
    this.at += before.length;
    return this;
  }

  number(before: string): number | undefined {
    const { text } = this;
    const start = this.at + before.length;
    const isNegative = text.charCodeAt(start) === MINUS;
    const first = isNegative ? start + 1 : start;
    let at = first;
    let digits = 0;
    let scale = 0;
    for (; at < text.length; at++) {
      const code = text.charCodeAt(at);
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

  milliseconds(before: string): number {
    return Math.round((this.number(before) ?? 0) * 1000);
  }

  /** `0x` and eight hex digits. */
  id(before: string): number {
    const end = this.at + before.length + 10;
    let id = 0;
    for (let at = end - 8; at < end; at++) {
      const code = this.text.charCodeAt(at);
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
    if (this.text.charCodeAt(this.at + before.length) === ZERO) return this.place(before);
    this.skip(before).skip("none");
    return undefined;
  }
}
