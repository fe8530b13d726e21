import { ENVELOPE, type Place, type Rotation, type Vec3, type WorldEvent } from "@dreamscope/core";
import type { ByteWriter } from "./bytes";
import { isSame, lacking, type Member, type RowCodec, type Struct } from "./codecs";
import { axesOf, FlatRows, fullMask, WORDS } from "./flat-rows";
import { FLAT } from "./points";
import { NAN_BITS, writeInteger } from "./scalars";
import type { Spread } from "./spreads";

/** In what `gather` gives, the type comes first, then the envelope, then the event's own members. */
const OWN = 1 + ENVELOPE.length;
const INFINITY_BITS = 0x7f800000;

/** Writes the events of one type. */
export class RowWriter {
  private readonly rows: FlatRows;
  private readonly rowByKey = new Map<unknown, number>();
  private readonly names: readonly string[];
  private readonly positions: Map<string, number>;
  private readonly keyAt: number;
  /** The event being written: its members, its floats as the rows lay them out, and what changed in each point. */
  private readonly given: unknown[];
  private readonly bits: Int32Array;
  private readonly floats: Float32Array;
  private readonly masks: Uint8Array;

  constructor(
    private readonly codec: RowCodec,
    private readonly spread?: Spread,
  ) {
    this.rows = new FlatRows(codec);
    this.names = ["type", ...ENVELOPE, ...codec.names, "", ""];
    this.positions = new Map(this.names.map((name, position) => [name, position]));
    this.keyAt = this.positions.get("guid") ?? 0;
    this.given = this.names.map(() => undefined);
    this.bits = new Int32Array(this.rows.words);
    this.floats = new Float32Array(this.bits.buffer);
    this.masks = new Uint8Array(codec.names.length);
  }

  /** Takes the next event. Events have many shapes, so walking one is quicker than asking it for each name. */
  gather(event: WorldEvent): readonly unknown[] {
    const { names, given } = this;
    if (this.spread) {
      this.spread(event, given);
      return given;
    }
    for (let at = 0; at < given.length; at++) given[at] = undefined;
    let at = 0;
    for (const key in event) {
      if (key !== names[at]) at = this.positions.get(key) ?? names.length - 2;
      given[at++] = (event as Struct)[key];
    }
    return given;
  }

  /** Writes the gathered event's row number, then its changes. */
  write(out: ByteWriter): void {
    const { codec, rows, given } = this;
    const owner = given[this.keyAt];
    // A map finds a signed 32-bit key several times faster.
    const key = typeof owner === "number" ? owner | 0 : owner;
    const index = this.rowByKey.get(key) ?? rows.count;
    if (index === rows.count) this.rowByKey.set(key, index);
    writeInteger(out, index, rows.selected);
    rows.select(index);
    const { values } = rows;
    let changed = 0;
    let absent = 0;
    for (let at = 0, bit = 2; at < codec.members.length; at++, bit <<= 1) {
      const member = codec.members[at] as Member;
      const value = given[OWN + member.column];
      const base = values[member.column];
      if (value === undefined) {
        if (codec.required & bit) throw lacking(member.name);
        if (base !== undefined) absent |= bit;
      } else if (member.form === FLAT.none ? !isSame(member.codec, value, base) : this.compare(member, value))
        changed |= bit;
    }
    codec.writeHead(out, changed, absent, given, values, OWN);
    for (let rest = changed | absent; rest !== 0; rest &= rest - 1)
      this.writeMember(out, codec.lowestOf(rest));
  }

  /** Whether a float or point differs from its row, bit for bit. */
  private compare({ form, column }: Member, value: unknown): boolean {
    const { rows, bits } = this;
    const first = rows.offsets[column] as number;
    this.store(form, value, first);
    const base = rows.values[column];
    let mask = form === FLAT.place && (value as Place).cell !== base ? 2 : 0;
    const end = first + (WORDS[form] as number);
    for (let at = first, bit = form === FLAT.place ? 4 : 2; at < end; at++, bit <<= 1) {
      if (((bits[at] as number) & 0x7fffffff) > INFINITY_BITS) bits[at] = NAN_BITS;
      if (bits[at] !== rows.bits[rows.bitsAt + at]) mask |= bit;
    }
    this.masks[column] = base === undefined ? fullMask(form) : mask;
    return mask !== 0 || base === undefined;
  }

  private store(form: number, value: unknown, first: number): void {
    const { floats } = this;
    if (form === FLAT.float) {
      floats[first] = value as number;
      return;
    }
    let at = first;
    if (form === FLAT.rotation) floats[at++] = (value as Rotation).w;
    const { x, y, z } = value as Vec3;
    floats[at] = x;
    floats[at + 1] = y;
    floats[at + 2] = z;
  }

  private writeMember(out: ByteWriter, { form, column, codec }: Member): void {
    const { rows } = this;
    const { values } = rows;
    const value = this.given[OWN + column];
    if (form === FLAT.none || value === undefined) {
      if (value !== undefined) codec.write(out, value, values[column]);
      values[column] = value;
      return;
    }
    const mask = this.masks[column] as number;
    if (values[column] === undefined) rows.zero(column, form);
    if (form !== FLAT.float) out.varint(mask);
    if (form === FLAT.place && mask & 2) {
      writeInteger(out, (value as Place).cell, values[column] as number);
      values[column] = (value as Place).cell;
    }
    for (let rest = axesOf(form, mask); rest !== 0; rest &= rest - 1) {
      const at = (rows.offsets[column] as number) + 31 - Math.clz32(rest & -rest);
      const bits = this.bits[at] as number;
      out.steps((bits - (rows.bits[rows.bitsAt + at] as number)) | 0);
      rows.bits[rows.bitsAt + at] = bits;
    }
  }
}
