// A summary is stored entity by entity, in parts that each answer for a range of GUIDs, so that one entity's
// plot fetches a small share of it. An entity has a numbered track for each measure, or one for its lane.
import { ByteReader, ByteWriter } from "../packing/bytes";
import type { TrackTable } from "./track-table";

export interface TrackCodec<Entry> {
  write(out: ByteWriter, entry: Entry, before: Entry | undefined): void;
  read(input: ByteReader, before: Entry | undefined): Entry;
}

export interface TrackPart {
  readonly guids: [number, number];
  readonly data: Uint8Array;
}

/** Small enough to fetch for one plot, large enough to compress. */
const PART_BYTES = 48 * 1024;
const LAST_GUID = 0xffffffff;

function packTrack<Entry>(out: ByteWriter, track: readonly Entry[], codec: TrackCodec<Entry>): void {
  out.varint(track.length);
  let before: Entry | undefined;
  for (const entry of track) {
    codec.write(out, entry, before);
    before = entry;
  }
}

/** The parts cover every GUID between them, so an entity missing from its part had nothing to say. */
export function packTracks<Entry>(tracks: TrackTable<Entry>, codec: TrackCodec<Entry>): TrackPart[] {
  const parts: TrackPart[] = [];
  const entity = new ByteWriter();
  let out = new ByteWriter();
  let lowest = 0;
  for (const guid of tracks.guids()) {
    if (out.length >= PART_BYTES) {
      parts.push({ guids: [lowest, guid - 1], data: out.written });
      out = new ByteWriter();
      lowest = guid;
    }
    entity.length = 0;
    for (let track = 0; track < tracks.trackCount(guid); track++)
      packTrack(entity, tracks.entries(guid, track), codec);
    out.varint(guid - lowest);
    out.varint(entity.length);
    out.bytes(entity.written);
  }
  return [...parts, { guids: [lowest, LAST_GUID], data: out.written }];
}

/** Each entity's packed tracks, by GUID. */
export function indexTracks({ guids: [lowest], data }: TrackPart): Map<number, Uint8Array> {
  const input = new ByteReader(data);
  const entities = new Map<number, Uint8Array>();
  while (input.remaining > 0) entities.set(lowest + input.varint(), input.bytes(input.varint()));
  return entities;
}

export function unpackTrack<Entry>(packed: Uint8Array, number: number, codec: TrackCodec<Entry>): Entry[] {
  const input = new ByteReader(packed);
  for (let index = 0; input.remaining > 0; index++) {
    const track: Entry[] = [];
    for (let left = input.count(); left > 0; left--) track.push(codec.read(input, track.at(-1)));
    if (index === number) return track;
  }
  return [];
}
