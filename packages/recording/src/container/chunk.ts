// A recording is a row of chunks. Each has a label in front of its MCAP record: a private MCAP record that says
// what the chunk holds, where it ends and what its hash is. A finished file closes with a list of all labels,
// and a scan rebuilds that list for any other, so live, crashed and damaged files are read by the same code.
import { describeIssue, InputError, LIMITS, manifestSchema, viewOf } from "@dreamscope/core";
import { z } from "zod";
import { fromJsonBytes, toJsonBytes } from "../packing/bytes";
import type { Hashes } from "./hashes";

export const FORMAT_VERSION = 1;
/** The MCAP header's profile is this and the version. */
export const PROFILE = "dreamscope.v";

/** Each kind is an MCAP channel, numbered from 1 in this order. */
export const CHUNK_KINDS = [
  "opening",
  "events",
  "keyframe",
  "geometry",
  "lanes",
  "series",
  "directory",
  "closing",
] as const;
export type ChunkKind = (typeof CHUNK_KINDS)[number];

const count = z.int().nonnegative();
const frame = count.max(LIMITS.frames.most);

const contentSchema = z.object({
  kind: z.enum(CHUNK_KINDS),
  /** The frames that it covers. A keyframe is the world before `from`. */
  from: frame,
  to: frame,
  /** How many events, geometry aside, come before the ones that it covers. */
  first: count,
  /** How many it holds or sums up. */
  events: count,
  types: z.record(z.string(), count).optional(),
  /** Events in each equal part of its frames. */
  activity: z.array(count).optional(),
  /** The first and last clock reading among its events. */
  times: z.tuple([z.number(), z.number()]).optional(),
  /** The lowest and highest GUID that a part of a summary answers for. */
  guids: z.tuple([count, count]).optional(),
});

const labelSchema = z.object({
  content: contentSchema,
  /** Of the uncompressed chunk. */
  sha256: z.string(),
  size: count,
  compressedSize: count,
  /** Bytes from the end of the label to the next label. */
  length: count,
});

/** `offset` is where its MCAP chunk record starts. */
const chunkSchema = labelSchema.extend({ offset: count });

export const openingSchema = z.object({
  title: z.string(),
  frameRate: manifestSchema.shape.frameRate,
  liveSession: manifestSchema.shape.liveSession,
  client: manifestSchema.shape.options.shape.client,
  layout: z.unknown(),
  /** The measures that its series sum up. */
  measures: z.array(z.string()),
});

export const closingSchema = z.object({
  opening: openingSchema,
  manifest: manifestSchema,
  /** The chunks, under the key that version 1 of the format has for them. */
  pieces: z.array(chunkSchema),
});

export type Content = z.output<typeof contentSchema>;
export type Label = z.output<typeof labelSchema>;
export type Chunk = z.output<typeof chunkSchema>;
export type Opening = z.output<typeof openingSchema>;
export type Closing = z.output<typeof closingSchema>;

/** The ordinal just past the chunk's last event. */
export const endOf = ({ content }: Chunk): number => content.first + content.events;

/** MCAP's record head (opcode and length), then its message head, or its chunk head up to the zstd frame. */
export const RECORD_HEAD = 9;
export const MESSAGE_HEAD = RECORD_HEAD + 22;
export const CHUNK_HEAD = RECORD_HEAD + 44;

/** MCAP leaves opcodes from 0x80 to applications, and its readers pass over them. */
const LABEL_OPCODE = 0x80;
const LOCATOR_OPCODE = 0x81;
/** What a scan looks for to find its feet after damage. */
export const LABEL_MARK = new TextEncoder().encode("DSCPIECE");
const LABEL_HEAD = RECORD_HEAD + LABEL_MARK.length + 4;
export const LONGEST_LABEL = 8192;
export const LOCATOR_LENGTH = RECORD_HEAD + 8;

function privateRecord(opcode: number, length: number): Uint8Array {
  const record = new Uint8Array(length);
  record[0] = opcode;
  viewOf(record).setBigUint64(1, BigInt(length - RECORD_HEAD), true);
  return record;
}

export function labelRecord(label: Label, hashes: Hashes): Uint8Array {
  const json = toJsonBytes(label);
  const record = privateRecord(LABEL_OPCODE, LABEL_HEAD + json.length);
  record.set(LABEL_MARK, RECORD_HEAD);
  viewOf(record).setUint32(LABEL_HEAD - 4, hashes.crc32(json), true);
  record.set(json, LABEL_HEAD);
  return record;
}

/** The chunk whose label starts `bytes`, which lie at `offset`; undefined unless the label is whole and sound. */
export function parseLabel(bytes: Uint8Array, offset: number, hashes: Hashes): Chunk | undefined {
  if (bytes.length < LABEL_HEAD || bytes[0] !== LABEL_OPCODE) return undefined;
  const length = RECORD_HEAD + Number(viewOf(bytes).getBigUint64(1, true));
  if (length <= LABEL_HEAD || length > Math.min(bytes.length, LONGEST_LABEL)) return undefined;
  const json = bytes.subarray(LABEL_HEAD, length);
  if (hashes.crc32(json) !== viewOf(bytes).getUint32(LABEL_HEAD - 4, true)) return undefined;
  const label = labelSchema.safeParse(fromJsonBytes(json)).data;
  return label && { ...label, offset: offset + length };
}

/** The last record of the data section: where the closing chunk's label starts. */
export function locatorRecord(offset: number): Uint8Array {
  const record = privateRecord(LOCATOR_OPCODE, LOCATOR_LENGTH);
  viewOf(record).setBigUint64(RECORD_HEAD, BigInt(offset), true);
  return record;
}

export function parseLocator(bytes: Uint8Array): number | undefined {
  const whole = bytes.length === LOCATOR_LENGTH && bytes[0] === LOCATOR_OPCODE;
  return whole ? Number(viewOf(bytes).getBigUint64(RECORD_HEAD, true)) : undefined;
}

/** Reads the one message of a chunk that holds JSON. */
export function parseDocument<Schema extends z.ZodType>(
  schema: Schema,
  records: Uint8Array,
  file: string,
): z.output<Schema> {
  const parsed = schema.safeParse(fromJsonBytes(records.subarray(MESSAGE_HEAD)));
  if (parsed.success) return parsed.data;
  throw new InputError(`the recording's index is malformed: ${describeIssue(parsed.error)}`, { file });
}

/** JSON with sorted keys, so that the id does not depend on who built the objects. */
const sortingKeys = (_: string, value: unknown): unknown =>
  typeof value === "object" && value !== null && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

/** Covers all that decides what a reader sees, and no name, title, offset or compressed byte. */
export function recordingId({ opening, manifest, pieces: chunks }: Closing, hashes: Hashes): string {
  const { frames, frameRate, durationSeconds, excerpt } = manifest;
  const identity = [
    JSON.stringify(opening.layout),
    opening.measures,
    [frames, frameRate, durationSeconds, excerpt ?? null],
    chunks.map(({ content, sha256 }) => [content, sha256]),
  ];
  return hashes.sha256(new TextEncoder().encode(JSON.stringify(identity, sortingKeys)));
}
