import { InputError } from "./input-error";

const MIB = 2 ** 20;

/** Each is far above real use. They keep damaged or hostile input from taking all time or memory. */
export const LIMITS = {
  fileBytes: { most: 64 * 1024 * MIB, of: "bytes in a file" },
  documentBytes: { most: 64 * MIB, of: "bytes in a JSON document" },
  archiveBytes: { most: 1024 * MIB, of: "bytes in a zip archive" },
  archiveDepth: { most: 4, of: "archives inside one another" },
  preamble: { most: 64 * MIB, of: "characters before the first line in a known format" },
  inflatedBytes: { most: 16 * 1024 * MIB, of: "bytes unpacked from an archive" },
  chunkBytes: { most: 256 * MIB, of: "bytes in a decompressed chunk" },
  sliceBytes: { most: 16 * MIB, of: "bytes in a link's decompressed slice" },
  packedEvents: { most: 1_000_000, of: "events in a chunk or a link's slice" },
  lineLength: { most: 4 * MIB, of: "characters in a line" },
  nesting: { most: 64, of: "levels of nesting" },
  entities: { most: 1_000_000, of: "entities" },
  frames: { most: 2_000_000_000, of: "frames" },
  vertices: { most: 1_000_000, of: "vertices in a cell or object" },
} as const;

export type Limit = keyof typeof LIMITS;

export const overLimit = (limit: Limit): string =>
  `over the limit of ${LIMITS[limit].most.toLocaleString("en-US")} ${LIMITS[limit].of}`;

export function enforceLimit(limit: Limit, value: number, where?: InputError["where"]): void {
  if (value > LIMITS[limit].most) throw new InputError(overLimit(limit), where);
}
