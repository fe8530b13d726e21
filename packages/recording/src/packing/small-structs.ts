// As with points: the same bytes as the general codec for structs, from code that names the members.
import type { EventOf, Field } from "@dreamscope/core";
import type { ByteReader } from "./bytes";
import { differs, readMask } from "./points";
import { type Codec, readInteger, SCALAR_CODECS, writeInteger } from "./scalars";

type Stamps = NonNullable<EventOf<"position">["stamps"]>;

const NO_STAMPS: Stamps = { instance: 0, position: 0, teleport: 0, forcePosition: 0 };

const stampsChanged = (value: Stamps, base: Stamps | undefined): number =>
  differs(value.instance, base?.instance, 2) |
  differs(value.position, base?.position, 4) |
  differs(value.teleport, base?.teleport, 8) |
  differs(value.forcePosition, base?.forcePosition, 16);

const next = (input: ByteReader, changed: number, base: number): number =>
  changed ? readInteger(input, base) : base;

const stamps: Codec<Stamps> = {
  same: (a, b) => stampsChanged(a, b) === 0,
  write(out, value, base) {
    const mask = stampsChanged(value, base);
    out.varint(mask);
    if (mask & 2) writeInteger(out, value.instance, base?.instance);
    if (mask & 4) writeInteger(out, value.position, base?.position);
    if (mask & 8) writeInteger(out, value.teleport, base?.teleport);
    if (mask & 16) writeInteger(out, value.forcePosition, base?.forcePosition);
  },
  read(input, base) {
    const mask = readMask(input, base, 0b11110);
    const { instance, position, teleport, forcePosition } = base ?? NO_STAMPS;
    return {
      instance: next(input, mask & 2, instance),
      position: next(input, mask & 4, position),
      teleport: next(input, mask & 8, teleport),
      forcePosition: next(input, mask & 16, forcePosition),
    };
  },
};

const values = SCALAR_CODECS.value as Codec<Field["value"]>;

const field: Codec<Field> = {
  same: (a, b) => a.key === b.key && values.same(a.value, b.value),
  write(out, { key, value }, base) {
    const mask = (key === base?.key ? 0 : 2) | (base && values.same(value, base.value) ? 0 : 4);
    out.varint(mask);
    if (mask & 2) out.text(key);
    if (mask & 4) values.write(out, value, undefined);
  },
  read(input, base) {
    const mask = readMask(input, base, 0b110);
    if (base && mask === 0) return base;
    return {
      key: base && !(mask & 2) ? base.key : input.text(),
      value: base && !(mask & 4) ? base.value : values.read(input, undefined),
    };
  },
};

/** By the struct's stored layout. */
export const SMALL_STRUCT_CODECS = new Map<string, Codec>([
  ['{"instance":"count","position":"count","teleport":"count","forcePosition":"count"}', stamps],
  ['{"key":"text","value":"value"}', field],
]);
