import type { Row } from "@dreamscope/core";
import type { ByteReader } from "./bytes";
import type { Member, RowCodec } from "./codecs";
import { axesOf, FlatRows, fullMask } from "./flat-rows";
import { FLAT, readMask } from "./points";
import { readInteger } from "./scalars";

/** Reads the events of one type. As a `Row`, it gives the members of the one last read. */
export class RowReader implements Row {
  private readonly rows: FlatRows;
  private readonly forms: Uint8Array;

  constructor(private readonly codec: RowCodec) {
    this.rows = new FlatRows(codec);
    this.forms = new Uint8Array(codec.names.length);
    for (const { column, form } of codec.members) this.forms[column] = form;
  }

  /** Reads a row's number, then its changes. */
  read(input: ByteReader): void {
    const { codec, rows } = this;
    const blank = rows.count === 0;
    rows.select(readInteger(input, rows.selected));
    const { values } = rows;
    const changed = codec.readHead(input, values, blank);
    for (let rest = changed; rest !== 0; rest &= rest - 1) {
      const member = codec.lowestOf(rest);
      const { column } = member;
      if (member.form === FLAT.none) values[column] = member.codec.read(input, values[column]);
      else this.readFloats(input, member);
    }
  }

  plain(column: number): unknown {
    return this.rows.values[column];
  }

  any(column: number): unknown {
    const { values, floats, bitsAt, offsets } = this.rows;
    const value = values[column];
    if (value === undefined) return undefined;
    const at = bitsAt + (offsets[column] as number);
    switch (this.forms[column]) {
      case FLAT.place:
        return { cell: value, x: floats[at], y: floats[at + 1], z: floats[at + 2] };
      case FLAT.vector:
        return { x: floats[at], y: floats[at + 1], z: floats[at + 2] };
      case FLAT.rotation:
        return { w: floats[at], x: floats[at + 1], y: floats[at + 2], z: floats[at + 3] };
      case FLAT.float:
        return floats[at];
      default:
        return value;
    }
  }

  private readFloats(input: ByteReader, { form, column }: Member): void {
    const { rows } = this;
    const { values } = rows;
    const mask = form === FLAT.float ? fullMask(form) : readMask(input, values[column], fullMask(form));
    if (values[column] === undefined) rows.zero(column, form);
    if (form === FLAT.place && mask & 2) values[column] = readInteger(input, values[column] as number);
    input.addSteps(rows.bits, rows.bitsAt + (rows.offsets[column] as number), axesOf(form, mask));
  }
}
