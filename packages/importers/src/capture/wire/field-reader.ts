// Reads a message as a dissector does: a value that is read with a label is also noted as a field for
// people to see. Nothing else leaves the message, so a value without a label stays private.
import {
  type Field,
  formatId,
  type Guid,
  type Place,
  type Rotation,
  shortestFloat32,
  toCellId,
  toGuid,
  type Vec3,
} from "@dreamscope/core";

import { wholeViewOf } from "../file/bytes";

/** Bytes that do not follow their layout. */
export class Malformed extends Error {}

/** Windows-1252 from 0x80 to 0x9F. Some Node 20 releases decode that range as Latin-1. */
const WINDOWS_1252 = "€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008DŽ\u008F\u0090‘’“”•–—˜™š›œ\u009DžŸ";
const LONG_STRING = 0xffff;

const MOST_HEX_TEXTS = 10_000;
const hexTexts = new Map<number, string>();

/** The same few ids and flags recur, and a text that is the same object is quick to pack. */
function hexOf(value: number): string {
  const known = hexTexts.get(value | 0);
  if (known !== undefined) return known;
  if (hexTexts.size >= MOST_HEX_TEXTS) hexTexts.clear();
  const text = formatId(value);
  hexTexts.set(value | 0, text);
  return text;
}

export class FieldReader {
  readonly fields: Field[] = [];
  private offset = 0;
  private readonly view: DataView;
  /** Where the bytes start in `view`. */
  private readonly start: number;

  constructor(private readonly bytes: Uint8Array) {
    this.view = wholeViewOf(bytes);
    this.start = bytes.byteOffset;
  }

  get left(): number {
    return this.bytes.length - this.offset;
  }

  /** Passes over `length` bytes, and returns where they start. */
  skip(length: number): number {
    if (length > this.left) throw new Malformed(`it ends after ${this.bytes.length} bytes, too soon`);
    this.offset += length;
    return this.offset - length;
  }

  take(length: number): Uint8Array {
    return this.bytes.subarray(this.skip(length), this.offset);
  }

  align(): void {
    this.skip(-this.offset & 3);
  }

  note<Value extends Field["value"]>(label: string | undefined, value: Value): Value {
    if (label) {
      const isPlain = typeof value !== "number" || Number.isFinite(value);
      this.fields.push({ key: label, value: isPlain ? value : String(value) });
    }
    return value;
  }

  u8(label?: string): number {
    return this.note(label, this.view.getUint8(this.start + this.skip(1)));
  }

  u16(label?: string): number {
    return this.note(label, this.view.getUint16(this.start + this.skip(2), true));
  }

  u32(label?: string): number {
    return this.note(label, this.view.getUint32(this.start + this.skip(4), true));
  }

  i32(label?: string): number {
    return this.note(label, this.view.getInt32(this.start + this.skip(4), true));
  }

  /** Exact up to 2^53, which no count in the game passes. */
  i64(label?: string): number {
    return this.note(label, Number(this.view.getBigInt64(this.start + this.skip(8), true)));
  }

  f32(label?: string): number {
    const value = this.view.getFloat32(this.start + this.skip(4), true);
    if (label) this.note(label, shortestFloat32(value));
    return value;
  }

  f64(label?: string): number {
    return this.note(label, this.view.getFloat64(this.start + this.skip(8), true));
  }

  /** A flag word or an id, shown in hex. */
  bits(label?: string): number {
    const value = this.u32();
    if (label) this.note(label, hexOf(value));
    return value;
  }

  /** A number that is shown by its name, where it has one. */
  named(label: string, names: Readonly<Record<number, string>>): number {
    const value = this.u32();
    this.note(label, names[value] ?? value);
    return value;
  }

  guid(label?: string): Guid {
    return toGuid(this.bits(label));
  }

  packed(label?: string): number {
    const first = this.u16();
    return this.note(label, first & 0x8000 ? (first & 0x7fff) * 0x10000 + this.u16() : first);
  }

  string(label?: string): string {
    const length = this.u16();
    let text = "";
    for (const byte of this.take(length === LONG_STRING ? this.u32() : length)) {
      text += WINDOWS_1252[byte - 0x80] ?? String.fromCharCode(byte);
    }
    this.align();
    return this.note(label, text);
  }

  vec3(label: string): Vec3 {
    const [x, y, z] = [this.f32(), this.f32(), this.f32()];
    this.note(label, [shortestFloat32(x), shortestFloat32(y), shortestFloat32(z)]);
    return { x, y, z };
  }

  origin(cellLabel = "cell", pointLabel = "origin"): Place {
    const cell = toCellId(this.bits(cellLabel));
    const { x, y, z } = this.vec3(pointLabel);
    return { cell, x, y, z };
  }

  /** `omitted` has a bit for each of w, x, y and z, from the lowest, that is zero and not sent. */
  rotation(omitted = 0): Rotation {
    const w = omitted & 1 ? 0 : this.f32();
    const x = omitted & 2 ? 0 : this.f32();
    const y = omitted & 4 ? 0 : this.f32();
    const z = omitted & 8 ? 0 : this.f32();
    this.note("rotation wxyz", [
      shortestFloat32(w),
      shortestFloat32(x),
      shortestFloat32(y),
      shortestFloat32(z),
    ]);
    return { w, x, y, z };
  }

  /** Each item takes bytes, so a wild count ends with the message and allocates nothing. */
  list<Item>(count: number, readItem: () => Item): Item[] {
    const items: Item[] = [];
    while (items.length < count) items.push(readItem());
    return items;
  }

  /** Reads the fields whose bits are set, in the order of the table. */
  flagged(flags: number, table: FlaggedFields): Map<string, number> {
    const values = new Map<string, number>();
    for (const row of table) if (flags & row[0]) values.set(row[2], this[row[1]](row[2]));
    return values;
  }
}

export type NumberType = "u8" | "u16" | "u32" | "i32" | "i64" | "f32" | "f64" | "bits" | "guid" | "packed";
export type FlaggedFields = readonly (readonly [bit: number, type: NumberType, label: string])[];
