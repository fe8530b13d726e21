// filter := all ("OR" all)*      all := unary*      unary := "-" unary | "(" filter ")" | term
// term   := text | key operator value ("," value)*
// Every token keeps its span, so that a mistake can be underlined where it was typed.
import { LIMITS } from "@dreamscope/core";

export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface Word extends Span {
  readonly text: string;
  readonly quoted: boolean;
}

export type Operator = ":" | "=" | "!=" | "<" | "<=" | ">" | ">=";

export interface Term {
  readonly kind: "term";
  readonly key: Word;
  readonly operator: Operator;
  readonly values: readonly Word[];
}

export type Expression =
  | Term
  | { readonly kind: "text"; readonly word: Word }
  | { readonly kind: "not"; readonly of: Expression }
  | { readonly kind: "all" | "any"; readonly of: readonly Expression[] };

export class FilterMistake extends Error {
  constructor(
    message: string,
    readonly span: Span,
  ) {
    super(message);
  }
}

const SPACE = /\s*/y;
const OR = /\|\|?|(OR|or)(?=[\s(]|$)/y;
const AND = /&&?|(AND|and)(?=[\s(]|$)/y;
const NOT = /[-!]|(NOT|not)(?=[\s(]|$)/y;
const OPERATOR = /:?(!=|<=|>=|<|>)|==?|:/y;
const KEY = /[^\s()|"':=<>!]+(?:'[^\s()|":=<>!]*)*/y;
const VALUE = /[^\s()|",]+/y;
const QUOTED = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/sy;

class Parser {
  private at = 0;

  constructor(private readonly text: string) {}

  whole(): Expression {
    if (this.text.trim() === "") return { kind: "all", of: [] };
    const expression = this.any(0);
    if (this.at < this.text.length) throw this.mistake('This ")" closes nothing.', this.at, this.at + 1);
    return expression;
  }

  private any(depth: number): Expression {
    const of = [this.all(depth)];
    while (this.take(OR)) of.push(this.all(depth));
    return of.length === 1 && of[0] ? of[0] : { kind: "any", of };
  }

  private all(depth: number): Expression {
    const of: Expression[] = [];
    do {
      if (of.length > 0) this.take(AND);
      of.push(this.unary(depth));
    } while (!this.atEndOfConditions());
    return { kind: "all", of };
  }

  private unary(depth: number): Expression {
    if (this.atEndOfConditions()) throw this.mistake("A condition is missing here.", this.at, this.at + 1);
    const start = this.at;
    if (depth > LIMITS.nesting.most) throw this.mistake("This is nested too deeply.", start, start + 1);
    if (this.take(NOT)) return { kind: "not", of: this.unary(depth + 1) };
    if (!this.take(/\(/y)) return this.term();
    const inner = this.any(depth + 1);
    if (!this.take(/\)/y)) throw this.mistake('This "(" is never closed.', start, start + 1);
    return inner;
  }

  private term(): Expression {
    const key = this.word(KEY);
    if (!key) throw this.mistake("A key is missing before this operator.", this.at, this.at + 1);
    this.take(SPACE);
    const typed = this.take(OPERATOR);
    if (!typed) return { kind: "text", word: key };
    this.take(SPACE);
    const values: Word[] = [];
    do {
      const value = this.word(VALUE);
      if (!value) throw this.mistake(`"${key.text}" needs a value.`, key.start, this.at);
      values.push(value);
    } while (this.take(/,/y));
    return { kind: "term", key, operator: typed.replace(/^[:=](?=.)/, "") as Operator, values };
  }

  private word(bare: RegExp): Word | undefined {
    const start = this.at;
    const quoted = /["']/.test(this.text.charAt(start));
    const typed = this.take(quoted ? QUOTED : bare);
    if (quoted && !typed) throw this.mistake("This quote is never closed.", start, this.text.length);
    if (!typed) return undefined;
    const text = quoted ? typed.slice(1, -1).replace(/\\(["'\\])/g, "$1") : typed;
    return { text, quoted, start, end: this.at };
  }

  private atEndOfConditions(): boolean {
    this.take(SPACE);
    OR.lastIndex = this.at;
    return this.at >= this.text.length || this.text[this.at] === ")" || OR.test(this.text);
  }

  private take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.text)?.[0];
    this.at += match?.length ?? 0;
    return match;
  }

  /** At the end of the text, the last character stands for what is missing after it. */
  private mistake(message: string, start: number, end: number): FilterMistake {
    const { length } = this.text;
    return new FilterMistake(message, { start: Math.min(start, length - 1), end: Math.min(end, length) });
  }
}

/** Throws a `FilterMistake`. */
export const parseExpression = (text: string): Expression => new Parser(text).whole();
