// Reads the tokens of one line of compact, ASCII JSON. Every method gives up, with false, NaN or undefined,
// on what it does not expect.

const LONGEST_LINE = 4096;
/** Zeros after the line match no token, so nothing needs to look for its end. */
const PADDING = 64;
const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
const [QUOTE, MINUS, DOT, ZERO, BACKSLASH, LOWER_E] = [0x22, 0x2d, 0x2e, 0x30, 0x5c, 0x65];

const HEX_DIGITS = Int8Array.from({ length: 256 }, (_, code) => {
  const digit = Number.parseInt(String.fromCharCode(code), 16);
  return Number.isNaN(digit) ? -1 : digit;
});

const encoder = new TextEncoder();

/** A fixed text, which is compared four bytes at a time. */
export class Token {
  readonly length: number;
  readonly words: number[];
  readonly lastMask: number;
  /** The first word again, which settles most comparisons without a look at the array. */
  readonly first: number;
  readonly firstMask: number;

  constructor(text: string) {
    const bytes = new Uint8Array(Math.ceil(text.length / 4) * 4);
    encoder.encodeInto(text, bytes);
    const view = new DataView(bytes.buffer);
    this.length = text.length;
    this.words = Array.from({ length: bytes.length / 4 }, (_, word) => view.getInt32(word * 4, true));
    this.lastMask = (-1 >>> (8 * (bytes.length - text.length))) | 0;
    this.first = this.words[0] as number;
    this.firstMask = this.words.length === 1 ? this.lastMask : -1;
  }
}

const ID_START = new Token('"0x');
const EXPONENT = /[eE][+-]?\d+/y;

const bytes = new Uint8Array(LONGEST_LINE + PADDING);
const view = new DataView(bytes.buffer);

export class LineScanner {
  private line = "";
  private at = 0;
  /** A frame's time has too many digits for the quick way, and comes on line after line. */
  private longNumber = { text: "", value: 0 };

  start(line: string): boolean {
    if (line.length > LONGEST_LINE) return false;
    const { read, written } = encoder.encodeInto(line, bytes);
    if (read !== line.length || written !== read) return false;
    view.setInt32(written, 0);
    this.line = line;
    this.at = 0;
    return true;
  }

  get ended(): boolean {
    return this.at === this.line.length;
  }

  byte(wanted: number): boolean {
    if (bytes[this.at] !== wanted) return false;
    this.at++;
    return true;
  }

  token(token: Token): boolean {
    const { at } = this;
    if ((view.getInt32(at, true) & token.firstMask) !== token.first) return false;
    const { words, length } = token;
    const last = (length - 1) >> 2;
    for (let word = 1; word < last; word++)
      if (view.getInt32(at + 4 * word, true) !== words[word]) return false;
    if (last > 0 && (view.getInt32(at + 4 * last, true) & token.lastMask) !== words[last]) return false;
    this.at = at + length;
    return true;
  }

  /** The double that `JSON.parse` gives: one exact whole number divided by another is rounded only once. */
  number(): number {
    const start = this.at;
    const negative = bytes[start] === MINUS;
    const first = negative ? start + 1 : start;
    let at = first;
    let whole = 0;
    let digit = (bytes[at] as number) - ZERO;
    for (; digit >>> 0 < 10; digit = (bytes[++at] as number) - ZERO) whole = whole * 10 + digit;
    if (at === first || (at > first + 1 && bytes[first] === ZERO)) return Number.NaN;
    let decimals = 0;
    if (bytes[at] === DOT) {
      const point = ++at;
      digit = (bytes[at] as number) - ZERO;
      for (; digit >>> 0 < 10; digit = (bytes[++at] as number) - ZERO) whole = whole * 10 + digit;
      decimals = at - point;
      if (decimals === 0) return Number.NaN;
    }
    this.at = at;
    const exact = whole <= Number.MAX_SAFE_INTEGER && decimals < POWERS_OF_TEN.length;
    if (!exact || ((bytes[at] as number) | 0x20) === LOWER_E) return this.slowNumber(start);
    const size = decimals === 0 ? whole : whole / (POWERS_OF_TEN[decimals] as number);
    return negative ? -size : size;
  }

  /** In hex and quotes, or as a number. */
  id(): number {
    if (!this.token(ID_START)) {
      const id = this.number();
      return id >>> 0 === id ? id : Number.NaN;
    }
    const first = this.at;
    let at = first;
    let id = 0;
    for (let digit = 0; at < first + 8; at++) {
      digit = HEX_DIGITS[bytes[at] as number] as number;
      if (digit < 0) break;
      id = (id << 4) | digit;
    }
    this.at = at + 1;
    return at > first && bytes[at] === QUOTE ? id >>> 0 : Number.NaN;
  }

  /** Parsed and not sliced, as a slice would keep alive all the text that the line was cut from. */
  text(): string | undefined {
    const start = this.at;
    if (bytes[start] !== QUOTE) return undefined;
    let at = start + 1;
    while (at < this.line.length && bytes[at] !== QUOTE) at += bytes[at] === BACKSLASH ? 2 : 1;
    this.at = at + 1;
    try {
      return JSON.parse(this.line.slice(start, at + 1));
    } catch {
      return undefined;
    }
  }

  private slowNumber(start: number): number {
    if (((bytes[this.at] as number) | 0x20) === LOWER_E) {
      EXPONENT.lastIndex = this.at;
      if (!EXPONENT.test(this.line)) return Number.NaN;
      this.at = EXPONENT.lastIndex;
    }
    const text = this.line.slice(start, this.at);
    if (text !== this.longNumber.text) this.longNumber = { text, value: Number(text) };
    return Number.isFinite(this.longNumber.value) ? this.longNumber.value : Number.NaN;
  }
}
