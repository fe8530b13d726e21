// Numbers are stored as the distance from the value before, which for a float is counted in representable
// steps. That is exact, and a body that moves a little costs two bytes a coordinate.
import type { Field, Scalar } from "@dreamscope/core";
import { type ByteReader, type ByteWriter, malformed } from "./bytes";

/** Packs a value against `base`, the value last seen in its place, which the reader also has. */
export interface Codec<Value = unknown> {
  same(a: Value, b: Value): boolean;
  write(out: ByteWriter, value: Value, base: Value | undefined): void;
  read(input: ByteReader, base: Value | undefined): Value;
  /** For a value with members: whether `stored` has every member that was ever written. */
  wroteWithin?(stored: unknown): boolean;
}

/** Twice this distance, plus one, still fits a varint. Anything else is escaped as a float64. */
const LONGEST_DISTANCE = 2 ** 51;
const ESCAPE = 0;

export function writeInteger(out: ByteWriter, value: number, base = 0): void {
  const distance = value - base;
  if (
    Number.isInteger(distance) &&
    Math.abs(distance) < LONGEST_DISTANCE &&
    Object.is(base + distance, value)
  ) {
    out.varint(distance < 0 ? -2 * distance : 2 * distance + 1);
  } else {
    out.varint(ESCAPE);
    out.float64(value);
  }
}

export function readInteger(input: ByteReader, base = 0): number {
  const code = input.varint();
  if (code === ESCAPE) return input.float64();
  if (code < 0x40000000) return code & 1 ? base + (code >> 1) : base - (code >> 1);
  return code % 2 ? base + (code - 1) / 2 : base - code / 2;
}

const asFloat = new Float32Array(1);
const asBits = new Int32Array(asFloat.buffer);
/** Engines differ in the bits of a NaN. */
export const NAN_BITS = 0x7fc00000;

function bitsOf(value: number): number {
  asFloat[0] = value;
  return Number.isNaN(value) ? NAN_BITS : (asBits[0] as number);
}

export function writeFloat32(out: ByteWriter, value: number, base = 0): void {
  out.steps((bitsOf(value) - bitsOf(base)) | 0);
}

export function readFloat32(input: ByteReader, base = 0): number {
  const code = input.varint();
  asBits[0] = bitsOf(base) + ((code >>> 1) ^ -(code & 1));
  return asFloat[0] as number;
}

/** The tags of a field's value. The first three are the value itself. */
const CONSTANTS = [null, false, true] as const;
const [TEXT, FLOAT32, NUMBER, NUMBERS] = [3, 4, 5, 6];

function writeValue(out: ByteWriter, value: Field["value"]): void {
  if (typeof value === "string") {
    out.varint(TEXT);
    out.text(value);
  } else if (typeof value === "number") {
    const narrow = !Number.isInteger(value) && Math.fround(value) === value;
    out.varint(narrow ? FLOAT32 : NUMBER);
    (narrow ? writeFloat32 : writeInteger)(out, value);
  } else if (Array.isArray(value)) {
    out.varint(NUMBERS);
    out.varint(value.length);
    for (const number of value) writeValue(out, number);
  } else out.varint(CONSTANTS.indexOf(value));
}

function readNumber(input: ByteReader, tag: number): number {
  if (tag === FLOAT32) return readFloat32(input);
  if (tag === NUMBER) return readInteger(input);
  throw malformed("a field holds an unknown kind of value");
}

function readValue(input: ByteReader): Field["value"] {
  const tag = input.varint();
  if (tag < CONSTANTS.length) return CONSTANTS[tag] ?? null;
  if (tag === TEXT) return input.text();
  if (tag !== NUMBERS) return readNumber(input, tag);
  const numbers: number[] = [];
  for (let left = input.count(); left > 0; left--) numbers.push(readNumber(input, input.varint()));
  return numbers;
}

const scalar = <Value>(write: Codec<Value>["write"], read: Codec<Value>["read"]): Codec<Value> => ({
  same: Object.is,
  write,
  read,
});

function sameValue(a: Field["value"], b: Field["value"]): boolean {
  if (!Array.isArray(a) || !Array.isArray(b)) return Object.is(a, b);
  return a.length === b.length && a.every((number, index) => Object.is(number, b[index]));
}

const integer = scalar(writeInteger, readInteger);

export const SCALAR_CODECS: Record<Scalar, Codec> = {
  count: integer,
  i32: integer,
  id: integer,
  f32: scalar(writeFloat32, readFloat32),
  f64: scalar<number>(
    (out, value) => out.float64(value),
    (input) => input.float64(),
  ),
  flag: scalar<boolean>(
    (out, value) => out.varint(value ? 1 : 0),
    (input) => input.varint() !== 0,
  ),
  text: scalar<string>(
    (out, value) => out.text(value),
    (input) => input.text(),
  ),
  value: { same: sameValue, write: writeValue, read: readValue },
};
