// What the timeline and the plots draw. Each answer reads a bounded share of the file, at any zoom.
import {
  applyEvent,
  type FrameRange,
  type Guid,
  LIMITS,
  MEASURES,
  type MeasureName,
  type World,
} from "@dreamscope/core";
import type { Chunk } from "../container/chunk";
import { readBatches } from "../reading/batches";
import type { ChunkCache } from "../reading/chunk-cache";
import { unlessGap } from "../reading/gaps";
import { Buckets, lengthOf } from "./buckets";
import { LANE_BITS } from "./marks";
import { higher, lower, type Span, spanAt } from "./spans";
import { Stretches } from "./stretches";

/** The most that one plot reads where its summary is too coarse: about a tenth of a second's work. */
const MOST_EVENTS_FOR_A_PLOT = 400_000;

/** The first frame of each bucket, and the bounds of the measure in it. NaN is unknown. */
export interface Series {
  readonly frames: Float64Array;
  readonly min: Float64Array;
  readonly max: Float64Array;
}

function seriesOf(spans: readonly Span[], initial: number, buckets: Buckets): Series {
  const { range, count } = buckets;
  const min = new Float64Array(count).fill(Number.NaN);
  const max = min.slice();
  const cover = (from: number, to: number, low: number, high: number) => {
    if (from > to || from > range.to || to < range.from) return;
    const last = buckets.of(Math.min(to, range.to));
    for (let bucket = buckets.of(Math.max(from, range.from)); bucket <= last; bucket++) {
      min[bucket] = lower(min[bucket] as number, low);
      max[bucket] = higher(max[bucket] as number, high);
    }
  };
  let held = { from: range.from, value: initial };
  for (const span of spans) {
    cover(held.from, span.from - 1, held.value, held.value);
    cover(span.from, span.to, span.min, span.max);
    held = { from: span.to + 1, value: span.last };
  }
  cover(held.from, range.to, held.value, held.value);
  return { frames: Float64Array.from(min, (_, bucket) => buckets.firstFrame(bucket)), min, max };
}

function readerOf(guid: Guid, measure: MeasureName): (world: World | undefined) => number {
  return (world) => {
    const entity = world?.entities.get(guid);
    return (world && entity && MEASURES[measure].read(entity, world)) ?? Number.NaN;
  };
}

export class Overview {
  private readonly stretches: Stretches;

  constructor(private readonly chunkCache: ChunkCache) {
    this.stretches = new Stretches(chunkCache);
  }

  async activity(range: FrameRange, count: number): Promise<Uint32Array> {
    const buckets = new Buckets(range, count);
    const totals = new Uint32Array(buckets.count);
    const add = (frame: number, events: number) => {
      const bucket = buckets.of(frame);
      if (buckets.holds(frame)) totals[bucket] = (totals[bucket] as number) + events;
    };
    for (const chunk of this.chunkCache.overlapping(buckets.range)) {
      const { content } = chunk;
      const bins = new Buckets(content, content.activity?.length ?? 0);
      const inside = buckets.holds(content.from) && buckets.holds(content.to);
      if (bins.width <= 1 || (inside && bins.width <= buckets.width)) {
        for (const [bin, events] of content.activity?.entries() ?? []) add(bins.firstFrame(bin), events);
      } else for (const { frame } of (await this.chunkCache.cached(chunk))?.upTo() ?? []) add(frame, 1);
    }
    return totals;
  }

  async lanes(guids: readonly Guid[], range: FrameRange, count: number): Promise<Uint16Array[]> {
    const buckets = new Buckets(range, count);
    const stretches = this.stretches.overlapping(buckets.range);
    const laneOf = async (guid: Guid) => {
      const lane = new Uint16Array(buckets.count);
      for (const marks of await Promise.all(
        stretches.map((stretch) => this.stretches.marks(stretch, guid)),
      )) {
        for (const { frame, bits } of marks) {
          const bucket = buckets.of(frame);
          if (buckets.holds(frame)) lane[bucket] = (lane[bucket] as number) | bits;
        }
      }
      return lane;
    };
    return Promise.all(guids.map(laneOf));
  }

  async packetNeighbour(frame: number, direction: 1 | -1, guid: Guid): Promise<number | null> {
    const range = direction > 0 ? { from: frame + 1, to: LIMITS.frames.most } : { from: 0, to: frame - 1 };
    const stretches = this.stretches.overlapping(range);
    for (const stretch of direction > 0 ? stretches : stretches.reverse()) {
      const marks = await this.stretches.marks(stretch, guid);
      const packets = marks.filter(
        (mark) => mark.bits & LANE_BITS.packet && (mark.frame - frame) * direction > 0,
      );
      const nearest = packets.at(direction > 0 ? 0 : -1);
      if (nearest) return nearest.frame;
    }
    return null;
  }

  async series(guid: Guid, measure: MeasureName, wanted: FrameRange, count: number): Promise<Series> {
    const { range } = new Buckets(wanted, count);
    const buckets = new Buckets(range, Math.max(0, Math.min(count, lengthOf(range))));
    const read = readerOf(guid, measure);
    const stretches = this.stretches.overlapping(range);
    const spans = (
      await Promise.all(stretches.map((stretch) => this.stretches.spans(stretch, guid, measure)))
    ).flat();
    const tooWide = (span: Span) =>
      span.to >= range.from &&
      span.from <= range.to &&
      (lengthOf(span) > buckets.width || !buckets.holds(span.from) || !buckets.holds(span.to));
    const chunks = this.chunkCache.overlapping(range);
    const exact =
      spans.some(tooWide) && isAffordable(chunks) ? await this.replay(read, range, chunks) : undefined;
    if (exact) return seriesOf(exact, Number.NaN, buckets);
    const known = range.from <= 0 || (spans[0] && spans[0].from <= range.from);
    return seriesOf(spans, known ? Number.NaN : read(await this.worldAt(range.from - 1)), buckets);
  }

  private worldAt(frame: number): Promise<World | undefined> {
    return this.chunkCache
      .ordinalAfter(frame)
      .then((ordinal) => this.stretches.seeker.worldAfter(ordinal))
      .catch(unlessGap);
  }

  /** Every change in the range, from its events; undefined if some are lost. */
  private async replay(
    read: (world: World) => number,
    range: FrameRange,
    chunks: readonly Chunk[],
  ): Promise<Span[] | undefined> {
    const world = await this.worldAt(range.from);
    if (!world) return undefined;
    const spans: Span[] = [];
    let frame = range.from;
    for await (const batch of readBatches(this.chunkCache, { from: range.from + 1, to: range.to })) {
      for (const event of batch) {
        if (event.frame !== frame) spans.push(spanAt(frame, read(world)));
        frame = event.frame;
        applyEvent(world, event);
      }
    }
    spans.push(spanAt(frame, read(world)));
    return chunks.some((chunk) => this.chunkCache.contents.damaged.has(chunk)) ? undefined : spans;
  }
}

const isAffordable = (chunks: readonly Chunk[]): boolean =>
  chunks.reduce((sum, { content }) => sum + content.events, 0) <= MOST_EVENTS_FOR_A_PLOT;
