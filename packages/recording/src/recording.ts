import {
  type EventType,
  type Frame,
  type FrameRange,
  type GeometryEvent,
  type Guid,
  InputError,
  isGeometry,
  type Manifest,
  type MeasureName,
  type World,
  type WorldEvent,
} from "@dreamscope/core";
import pLimit from "p-limit";
import { CHUNK_KINDS } from "./container/chunk";
import { ChunkReader } from "./container/chunk-reader";
import { Contents } from "./container/contents";
import { loadHashes } from "./container/hashes";
import { loadZstd } from "./container/zstd";
import { busyNeighbour, passOver, readBatches } from "./reading/batches";
import { type ChunkCensus, censusOf } from "./reading/census";
import { ChunkCache } from "./reading/chunk-cache";
import { frameAt, timeAt } from "./reading/clock";
import { damageWarnings, gapsOf } from "./reading/gaps";
import { Seeker } from "./reading/seeker";
import { type ByteSource, bytesSource } from "./sources/source";
import type { Directory } from "./summaries/directory";
import { DirectoryReader } from "./summaries/directory-reader";
import { Overview, type Series } from "./summaries/overview";

/** Any number of calls may be under way at once. The properties are current whenever they are read. */
export interface Recording {
  /** A SHA-256 of its content; null until it is finished. */
  readonly id: string | null;
  readonly manifest: Manifest;
  readonly frames: number;
  /** Geometry included. */
  readonly eventCount: number;
  readonly finished: boolean;
  /** What is wrong with this file. The import's own warnings are in the manifest. */
  readonly warnings: string[];
  /** Frames whose world is unknown, in order. Damage is found when it is read, or by `survey`. */
  readonly gaps: FrameRange[];

  /** Picks up what was appended, and says whether there was any. */
  refresh(): Promise<boolean>;
  /** Reads every chunk, so that `gaps` and `warnings` are complete. */
  survey(): Promise<void>;
  /** Surveys, and rejects with an `InputError` if a hash is off. */
  verify(): Promise<void>;

  geometry(): Promise<GeometryEvent[]>;
  directory(): Promise<Directory>;
  /** Batches of events in order, without geometry. Chunks with none of `types` are not read. */
  read(range?: Partial<FrameRange>, types?: readonly EventType[]): AsyncIterable<readonly WorldEvent[]>;
  eventsAt(frame: Frame): Promise<readonly WorldEvent[]>;
  /** After `applied` of the frame's events, by default all. The caller owns it. `GapError` within a gap. */
  worldAt(frame: Frame, applied?: number): Promise<World>;
  timeAt(frame: Frame): Promise<number | null>;
  frameAt(seconds: number): Promise<Frame | null>;
  /** The nearest frame that has events, or that has a packet of the entity. */
  neighbour(frame: Frame, direction: 1 | -1, packetsOf?: Guid): Promise<Frame | null>;

  /** From the index alone: the chunks that `read` would open for these types. */
  census(range: FrameRange, types: readonly EventType[]): ChunkCensus[];
  /** Events in each of `buckets` equal parts of the range. */
  activity(range: FrameRange, buckets: number): Promise<Uint32Array>;
  /** For each entity, the `LANE_BITS` of all that happened in each bucket. */
  lanes(guids: readonly Guid[], range: FrameRange, buckets: number): Promise<Uint16Array[]>;
  /** The measure's bounds in each bucket, of which there are no more than frames. */
  series(guid: Guid, measure: MeasureName, range: FrameRange, buckets: number): Promise<Series>;
}

export interface OpenOptions {
  /** The file is still being written, so its having no end is no cause for a warning. */
  readonly growing?: boolean;
}

async function collect(batches: AsyncIterable<readonly WorldEvent[]>): Promise<WorldEvent[]> {
  const all: (readonly WorldEvent[])[] = [];
  for await (const batch of batches) all.push(batch);
  return all.length === 1 ? (all[0] as WorldEvent[]) : all.flat();
}

async function survey(contents: Contents): Promise<void> {
  for (const chunk of CHUNK_KINDS.flatMap((kind) => contents.of(kind))) await contents.load(chunk);
}

function recordingOf(contents: Contents, { growing = false }: OpenOptions): Recording {
  const chunkCache = new ChunkCache(contents);
  const seeker = new Seeker(chunkCache);
  const overview = new Overview(chunkCache);
  const directory = new DirectoryReader(chunkCache);
  const oneRefreshAtATime = pLimit(1);
  return {
    get id() {
      return contents.id;
    },
    get manifest() {
      return contents.manifest;
    },
    get frames() {
      return contents.frames;
    },
    get eventCount() {
      return contents.of("geometry").reduce((sum, { content }) => sum + content.events, contents.timedEvents);
    },
    get finished() {
      return contents.id !== null;
    },
    get warnings() {
      return [...contents.endWarnings(growing), ...damageWarnings(contents)];
    },
    get gaps() {
      return gapsOf(contents);
    },
    refresh: () => oneRefreshAtATime(() => contents.refresh()),
    survey: () => survey(contents),
    async verify() {
      await survey(contents);
      const [damage] = damageWarnings(contents);
      if (damage)
        throw new InputError(`its content does not match its hashes. ${damage}`, { file: contents.name });
    },
    geometry: async () =>
      (await collect(passOver(chunkCache, [...contents.of("geometry")]))).filter(isGeometry),
    directory: () => directory.read(),
    read: (range, types) => readBatches(chunkCache, range, types),
    eventsAt: (frame) => collect(readBatches(chunkCache, { from: frame, to: frame })),
    worldAt: (frame, applied) => seeker.worldAt(frame, applied),
    timeAt: (frame) => timeAt(chunkCache, frame),
    frameAt: (seconds) => frameAt(chunkCache, seconds) as Promise<Frame | null>,
    neighbour: async (frame, direction, guid) =>
      (await (guid === undefined
        ? busyNeighbour(chunkCache, frame, direction)
        : overview.packetNeighbour(frame, direction, guid))) as Frame | null,
    census: (range, types) => censusOf(chunkCache, range, types),
    activity: (range, buckets) => overview.activity(range, buckets),
    lanes: (guids, range, buckets) => overview.lanes(guids, range, buckets),
    series: (guid, measure, range, buckets) => overview.series(guid, measure, range, buckets),
  };
}

/** Reads only the index. Rejects with an `InputError` for a file that is empty, foreign or from a newer release. */
export async function openRecording(
  source: ByteSource | Uint8Array,
  options: OpenOptions = {},
): Promise<Recording> {
  const [hashes] = await Promise.all([loadHashes(), loadZstd()]);
  const reader = new ChunkReader(source instanceof Uint8Array ? bytesSource(source) : source, hashes);
  await reader.measure();
  await reader.checkHeader();
  const contents = new Contents(reader, hashes);
  await contents.refresh();
  return recordingOf(contents, options);
}
