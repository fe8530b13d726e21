// Hands out an entity's tracks, stretch by stretch. A stretch whose summary is missing (the end of an unfinished
// file, a damaged chunk, a measure newer than the file) is summed up from its events.

import { createWorld, type FrameRange, type Guid, type MeasureName, rangesOverlap } from "@dreamscope/core";
import pLimit from "p-limit";
import { type Chunk, endOf, MESSAGE_HEAD } from "../container/chunk";
import { passOver } from "../reading/batches";
import type { ChunkCache } from "../reading/chunk-cache";
import { unlessGap } from "../reading/gaps";
import { createLoadCache } from "../reading/load-cache";
import { Seeker } from "../reading/seeker";
import { MARKS, type Mark } from "./marks";
import { SPANS, type Span } from "./spans";
import { MEASURE_NAMES, Summariser } from "./summariser";
import { indexTracks, type TrackCodec, unpackTrack } from "./tracks";

const CACHED_BYTES = 16 * 2 ** 20;
const CACHED_REBUILDS = 3;

export interface Stretch extends FrameRange {
  /** The ordinals of its events. */
  readonly start: number;
  readonly end: number;
  readonly parts: Chunk[];
}

interface Rebuild {
  ordinal: number;
  inGap: boolean;
  readonly summariser: Summariser;
}

export class Stretches {
  private readonly oneAtATime = pLimit(1);
  /** Its own, so that the playhead's cursor stays where it is. */
  readonly seeker: Seeker;
  private readonly parts = createLoadCache(
    CACHED_BYTES,
    (chunk: Chunk) => chunk.size,
    (chunk) => this.loadPart(chunk),
  );
  private readonly rebuilds = createLoadCache(
    CACHED_REBUILDS,
    () => 1,
    async (ordinal: number): Promise<Rebuild> => {
      const world = await this.seeker.worldAfter(ordinal).catch(unlessGap);
      return { ordinal, inGap: !world, summariser: new Summariser(world ?? createWorld()) };
    },
  );

  constructor(private readonly chunkCache: ChunkCache) {
    this.seeker = new Seeker(chunkCache);
  }

  overlapping(range: FrameRange): Stretch[] {
    const { contents } = this.chunkCache;
    const stored = new Map<number, Stretch>();
    for (const chunk of [...contents.of("lanes"), ...contents.of("series")]) {
      const { first, from, to } = chunk.content;
      const stretch = stored.get(first) ?? { start: first, end: endOf(chunk), from, to, parts: [] };
      stored.set(first, stretch);
      stretch.parts.push(chunk);
    }
    const stretches: Stretch[] = [];
    for (const stretch of [...stored.values()].sort((a, b) => a.start - b.start)) {
      stretches.push(...this.bare(stretches.at(-1)?.end ?? 0, stretch.start), stretch);
    }
    stretches.push(...this.bare(stretches.at(-1)?.end ?? 0, contents.timedEvents));
    return stretches.filter((stretch) => rangesOverlap(stretch, range));
  }

  async marks(stretch: Stretch, guid: Guid): Promise<readonly Mark[]> {
    const stored = await this.stored(stretch, "lanes", guid, 0, MARKS);
    return stored ?? this.rebuilt(stretch, ({ lanes }) => lanes.entries(guid, 0));
  }

  async spans(stretch: Stretch, guid: Guid, measure: MeasureName): Promise<readonly Span[]> {
    const number = this.chunkCache.contents.opening.measures.indexOf(measure);
    const stored = number < 0 ? undefined : await this.stored(stretch, "series", guid, number, SPANS);
    return (
      stored ?? this.rebuilt(stretch, ({ series }) => series.entries(guid, MEASURE_NAMES.indexOf(measure)))
    );
  }

  private bare(start: number, end: number): Stretch[] {
    const chunks = this.chunkCache.between(start, end);
    const [first, last] = [chunks[0], chunks.at(-1)];
    return first && last ? [{ start, end, from: first.content.from, to: last.content.to, parts: [] }] : [];
  }

  private async stored<Entry>(
    stretch: Stretch,
    kind: "lanes" | "series",
    guid: Guid,
    number: number,
    codec: TrackCodec<Entry>,
  ): Promise<Entry[] | undefined> {
    const chunk = stretch.parts.find(
      ({ content }) =>
        content.kind === kind && content.guids && content.guids[0] <= guid && guid <= content.guids[1],
    );
    const part = chunk && (await this.parts.get(chunk));
    const packed = part?.get(guid);
    return part && (packed ? unpackTrack(packed, number, codec) : []);
  }

  private async loadPart(chunk: Chunk): Promise<Map<number, Uint8Array> | undefined> {
    const records = await this.chunkCache.contents.load(chunk);
    const { guids } = chunk.content;
    return records && guids && indexTracks({ guids, data: records.subarray(MESSAGE_HEAD) });
  }

  /** Goes on from where it last stopped, so that following a live recording reads each event once. */
  private rebuilt<Entry>(
    { start, end }: Stretch,
    take: (summariser: Summariser) => Entry[],
  ): Promise<Entry[]> {
    return this.oneAtATime(async () => {
      const rebuild = await this.rebuilds.get(start);
      for (const chunk of this.chunkCache.between(rebuild.ordinal, end)) await this.addChunk(rebuild, chunk);
      rebuild.summariser.measure();
      return take(rebuild.summariser);
    });
  }

  private async addChunk(rebuild: Rebuild, chunk: Chunk): Promise<void> {
    const { summariser } = rebuild;
    const { first, from } = chunk.content;
    const regained = rebuild.inGap && (await this.seeker.worldAfter(first).catch(unlessGap));
    if (regained) summariser.jump(regained, from);
    if (regained) rebuild.inGap = false;
    for await (const batch of rebuild.inGap ? [] : passOver(this.chunkCache, [chunk])) {
      for (const event of batch) summariser.add(event);
    }
    if (this.chunkCache.contents.damaged.has(chunk)) {
      summariser.jump(createWorld(), from);
      rebuild.inGap = true;
    }
    rebuild.ordinal = endOf(chunk);
  }
}
