// Values as .NET prints them. Some follow the machine's locale, so under Swedish settings a comma is both
// the decimal mark and the separator: `(1,50,−2,25,94,00)` is three numbers.
import type { Field } from "@dreamscope/core";

const WORDS = new Map<string, boolean | null>([
  ["true", true],
  ["false", false],
  ["n/a", null],
  ["null", null],
  ["-", null],
]);

const DECIMAL = /^[-+]?(\d+([.,]\d+)?|\.\d+)(e[-+]?\d+)?$/i;
const NON_FINITE = /^[-+]?(NaN|Infinity|∞)$/;

export function readNumber(text: string): number | undefined {
  const plain = text.replaceAll("−", "-");
  if (DECIMAL.test(plain)) return Number(plain.replace(",", "."));
  return NON_FINITE.test(plain) ? Number(plain.replace("∞", "Infinity")) : undefined;
}

/** Joins each whole part to the fraction after it, if the parts can only have come from decimal commas. */
function joinFractions(parts: readonly string[]): string[] | undefined {
  const joined: string[] = [];
  const widths = new Set<number>();
  for (let at = 0; at < parts.length; at++) {
    const whole = parts[at] ?? "";
    const fraction = /^[-−]?\d+$/.test(whole) ? parts[++at] : "";
    if (fraction === undefined || !/^\d*$/.test(fraction) || whole.includes(".")) return undefined;
    if (fraction) widths.add(fraction.length);
    joined.push(fraction ? `${whole}.${fraction}` : whole);
  }
  // A format string gives every part the same number of decimals; `(0,0,0,1)` is four integers.
  const plausible = widths.size === 1 && (joined.length >= 3 || !widths.has(1));
  return plausible ? joined : undefined;
}

export function readVector(inside: string): number[] | undefined {
  const parts = inside.split(",").map((part) => part.trim());
  const numbers = ((parts.length > 3 && joinFractions(parts)) || parts).map(readNumber);
  return numbers.every((number) => number !== undefined) ? numbers : undefined;
}

/** A list of vectors comes back flat. */
function readVectors(text: string): number[] | undefined {
  const inside = /^\[?\((.*)\)\]?$/.exec(text)?.[1];
  const vectors = inside?.split(/\)\s*[,;]?\s*\(/).map(readVector);
  return vectors?.every((vector) => vector !== undefined) ? vectors.flat() : undefined;
}

/** JSON has no NaN, so a lone one stays a word. */
export const numberValue = (value: number): Field["value"] =>
  Number.isFinite(value) ? value : String(value);

/** Ids stay text, in upper case: only their key could tell them from floats printed as bits. */
export function readValue(text: string): Field["value"] {
  const number = readNumber(text);
  if (number !== undefined) return numberValue(number);
  const word = WORDS.get(text.toLowerCase());
  if (word !== undefined) return word;
  return (
    readVectors(text) ??
    text.replace(/\b0x([0-9a-f]+)\b/gi, (_, digits: string) => `0x${digits.toUpperCase()}`)
  );
}
