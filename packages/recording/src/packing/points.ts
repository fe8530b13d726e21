// Vectors, places and rotations are most of a recording. These codecs give the same bytes as the general
// one for structs, several times faster, because they name their members.
import type { CellId, Place, Vec3 } from "@dreamscope/core";
import { type ByteReader, type ByteWriter, malformed } from "./bytes";
import { type Codec, readFloat32, readInteger, SCALAR_CODECS, writeFloat32, writeInteger } from "./scalars";

interface Quaternion extends Vec3 {
  readonly w: number;
}

export const differs = (value: number, base: number | undefined, bit: number): number =>
  Object.is(value, base) ? 0 : bit;

/** The bits of x, y and z in a mask, given the bit of x. */
const axesChanged = (value: Vec3, base: Vec3 | undefined, x: number): number =>
  differs(value.x, base?.x, x) | differs(value.y, base?.y, x << 1) | differs(value.z, base?.z, x << 2);

const sameAxes = (a: Vec3, b: Vec3): boolean =>
  Object.is(a.x, b.x) && Object.is(a.y, b.y) && Object.is(a.z, b.z);

function writeAxes(out: ByteWriter, value: Vec3, base: Vec3 | undefined, mask: number, x: number): void {
  if (mask & x) writeFloat32(out, value.x, base?.x);
  if (mask & (x << 1)) writeFloat32(out, value.y, base?.y);
  if (mask & (x << 2)) writeFloat32(out, value.z, base?.z);
}

export function readMask(input: ByteReader, base: unknown, all: number): number {
  const mask = input.varint();
  if (base === undefined ? mask !== all : mask & ~all) throw malformed("a struct lacks a member");
  return mask;
}

const next = (input: ByteReader, changed: number, base: number): number =>
  changed ? readFloat32(input, base) : base;

const NO_VECTOR: Vec3 = { x: 0, y: 0, z: 0 };
const NO_PLACE: Place = { cell: 0 as CellId, x: 0, y: 0, z: 0 };
const NO_ROTATION: Quaternion = { w: 0, x: 0, y: 0, z: 0 };

const vector: Codec<Vec3> = {
  same: sameAxes,
  write(out, value, base) {
    const mask = axesChanged(value, base, 2);
    out.varint(mask);
    writeAxes(out, value, base, mask, 2);
  },
  read(input, base) {
    const mask = readMask(input, base, 0b1110);
    const { x, y, z } = base ?? NO_VECTOR;
    return { x: next(input, mask & 2, x), y: next(input, mask & 4, y), z: next(input, mask & 8, z) };
  },
};

const place: Codec<Place> = {
  same: (a, b) => sameAxes(a, b) && a.cell === b.cell,
  write(out, value, base) {
    const mask = differs(value.cell, base?.cell, 2) | axesChanged(value, base, 4);
    out.varint(mask);
    if (mask & 2) writeInteger(out, value.cell, base?.cell);
    writeAxes(out, value, base, mask, 4);
  },
  read(input, base) {
    const mask = readMask(input, base, 0b11110);
    if (base && mask === 0) return base;
    const { cell, x, y, z } = base ?? NO_PLACE;
    return {
      cell: mask & 2 ? (readInteger(input, cell) as CellId) : cell,
      x: next(input, mask & 4, x),
      y: next(input, mask & 8, y),
      z: next(input, mask & 16, z),
    };
  },
};

const rotation: Codec<Quaternion> = {
  same: (a, b) => Object.is(a.w, b.w) && sameAxes(a, b),
  write(out, value, base) {
    const mask = differs(value.w, base?.w, 2) | axesChanged(value, base, 4);
    out.varint(mask);
    if (mask & 2) writeFloat32(out, value.w, base?.w);
    writeAxes(out, value, base, mask, 4);
  },
  read(input, base) {
    const mask = readMask(input, base, 0b11110);
    const { w, x, y, z } = base ?? NO_ROTATION;
    return {
      w: next(input, mask & 2, w),
      x: next(input, mask & 4, x),
      y: next(input, mask & 8, y),
      z: next(input, mask & 16, z),
    };
  },
};

/** The members that an unpacker keeps as bits. */
export const FLAT = { none: 0, float: 1, vector: 2, place: 3, rotation: 4 } as const;
export type Form = (typeof FLAT)[keyof typeof FLAT];

const FORMS = new Map<Codec, Form>([
  [SCALAR_CODECS.f32, FLAT.float],
  [vector, FLAT.vector],
  [place, FLAT.place],
  [rotation, FLAT.rotation],
]);

export const formOf = (codec: Codec): Form => FORMS.get(codec) ?? FLAT.none;

/** By the struct's stored layout. */
export const POINT_CODECS = new Map<string, Codec>([
  ['{"x":"f32","y":"f32","z":"f32"}', vector],
  ['{"cell":"id","x":"f32","y":"f32","z":"f32"}', place],
  ['{"w":"f32","x":"f32","y":"f32","z":"f32"}', rotation],
]);
