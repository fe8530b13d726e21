import type { RecordReader } from "./reader";

export interface Region {
  readonly name: string;
  /** Metres for each height index. The real table follows no rule above index 200. */
  readonly heightTable: readonly number[];
}

export const REGION_ID = 0x13000000;
export const ITERATION_ID = 0xffff0001;

/** Reads only as far as the height table. */
export function readRegion(reader: RecordReader): Region {
  reader.expectOwnId();
  reader.skip(8);
  const name = reader.items(reader.u16(), "letters", 1, () => String.fromCharCode(reader.u8())).join("");
  reader.align();
  reader.skip(32); // grid constants, which the client ignores
  const heightTable = reader.items(256, "heights", 4, () => reader.f32());
  if (!heightTable.every(Number.isFinite)) reader.fail("its height table holds a value that is not finite");
  return { name, heightTable };
}

/** The file's patch level. This is the one record that does not begin with its id. */
export const readIteration = (reader: RecordReader): number => reader.u32();
