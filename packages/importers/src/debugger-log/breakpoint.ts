import { type CellId, InputError, shortestFloat32, type Vec3, vec } from "@dreamscope/core";
import { cellFrom } from "../tagged-log/entry";
import type { LineField, TaggedLine } from "../tagged-log/line";
import { numberValue, readNumber } from "../tagged-log/values";
import type { MeaningOf } from "./key-meanings";

/** One hit of a breakpoint, with its floats decoded. */
export interface Breakpoint {
  readonly name: string | undefined;
  readonly fields: LineField[];
  /** By meaning. */
  readonly floats: ReadonlyMap<string, number>;
  readonly cell: CellId | undefined;
  readonly unmapped: string[];
}

const bits = new DataView(new ArrayBuffer(4));
/** Eight hex digits are bits even when all are decimal, as in `42400000`: no coordinate is that large. */
const FLOAT_BITS = /^(?:0x)?([0-9a-f]{8})$|^0x(0+)$/i;
const AXES = ["x", "y", "z"] as const;

function readFloat(key: string, text: string): number {
  const [, digits, zero] = FLOAT_BITS.exec(text) ?? [];
  const pattern = digits ?? zero;
  if (pattern !== undefined) {
    bits.setUint32(0, Number.parseInt(pattern, 16));
    return bits.getFloat32(0);
  }
  const number = readNumber(text);
  if (number === undefined) throw new InputError(`${key} is neither a number nor eight hex digits`);
  return Math.fround(number);
}

function readParts({ key, raw, value }: LineField): number[] {
  const texts = raw.slice(1, -1).split(",");
  const isBits = texts.every((text) => FLOAT_BITS.test(text));
  const parts =
    Array.isArray(value) && !isBits ? value.map(Math.fround) : texts.map((text) => readFloat(key, text));
  if (parts.length !== AXES.length) throw new InputError(`${key} is not a vector`);
  return parts;
}

export function readBreakpoint(line: TaggedLine, meaningOf: MeaningOf): Breakpoint {
  const floats = new Map<string, number>();
  const unmapped: string[] = [];
  let cell: CellId | undefined;
  const decode = (field: LineField): LineField["value"] => {
    const meaning = meaningOf(line.tag, field.key);
    if (meaning === undefined) unmapped.push(field.key);
    if (meaning === "cell") cell = cellFrom(field.raw);
    if (meaning === undefined || meaning === "text" || meaning === "cell" || field.value === null)
      return field.value;
    if (meaning === "centre" || meaning === "normal" || meaning === "position") {
      if (!field.raw.startsWith("(")) return field.value;
      const parts = readParts(field);
      for (const [index, axis] of AXES.entries())
        floats.set(`${meaning}.${axis}`, parts[index] ?? Number.NaN);
      return parts.map(shortestFloat32);
    }
    const float = readFloat(field.key, field.raw);
    floats.set(meaning, float);
    return numberValue(shortestFloat32(float));
  };
  const fields = line.fields.map((field) => ({ ...field, value: decode(field) }));
  const hit = line.words.map((word) => /^hit#(\d{1,15})$/.exec(word)?.[1]).find(Boolean);
  const name = line.words.find((word) => /^[A-Za-z_][\w:!]*$/.test(word));
  if (hit) fields.unshift({ key: "hit", raw: hit, value: Number(hit) });
  if (name) fields.unshift({ key: "function", raw: name, value: name });
  return { name, fields, floats, cell, unmapped };
}

/** A part that the line does not give is NaN. */
export function vectorOf(
  { floats }: Breakpoint,
  meaning: "centre" | "normal" | "position",
): Vec3 | undefined {
  const [x, y, z] = AXES.map((axis) => floats.get(`${meaning}.${axis}`));
  return (x ?? y ?? z) === undefined ? undefined : vec(x ?? Number.NaN, y ?? Number.NaN, z ?? Number.NaN);
}
