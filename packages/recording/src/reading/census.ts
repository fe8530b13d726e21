import type { EventType, FrameRange } from "@dreamscope/core";
import type { ChunkCache } from "./chunk-cache";

export interface ChunkCensus extends FrameRange {
  /** All its events, which is what reading it costs. */
  readonly events: number;
  /** Those of the types that were asked for. */
  readonly matching: number;
}

export function censusOf(
  chunkCache: ChunkCache,
  range: FrameRange,
  wanted: readonly EventType[],
): ChunkCensus[] {
  return chunkCache
    .overlapping(range)
    .map(({ content: { from, to, events, types } }) => ({
      from,
      to,
      events,
      matching: wanted.reduce((sum, type) => sum + (types?.[type] ?? 0), 0),
    }))
    .filter(({ matching }) => matching > 0);
}
