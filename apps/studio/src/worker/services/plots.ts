import type { FrameRange, Guid, MeasureName, Provenance } from "@dreamscope/core";
import type { Series } from "@dreamscope/recording";
import { breathe } from "../breathe";
import { type LogKey, numberIn, numbersOf } from "../log-numbers";
import type { Run } from "../runs";

export { plotsCsv } from "../plots-csv";

/** Log lines have no summary. This many events are read for them unasked. */
const MOST_EVENTS_FOR_LOGS = 400_000;
const MOST_LOG_KEYS = 2000;

export interface Curve extends Series {
  /** The last frame of the last bucket. */
  readonly end: number;
  /** Set for log lines, whose values hold at their own frames only: the last such frame of each bucket. */
  readonly lastFrames?: Float64Array;
  readonly provenance?: Provenance;
  /** Set, and the curve empty, where it would take reading this many events. */
  readonly unread?: number;
}

export async function series(
  { recording }: Run,
  guid: Guid,
  measure: MeasureName,
  range: FrameRange,
  buckets: number,
): Promise<Curve> {
  await breathe();
  return { ...(await recording.series(guid, measure, range, buckets)), end: range.to };
}

export async function logSeries(
  { recording, signal }: Run,
  { guid, ...key }: LogKey & { readonly guid?: Guid },
  range: FrameRange,
  buckets: number,
  atAnyCost: boolean,
): Promise<Curve> {
  const cost = recording.census(range, ["log"]).reduce((sum, { events }) => sum + events, 0);
  const unread = cost > MOST_EVENTS_FOR_LOGS && !atAnyCost ? cost : undefined;
  const found = new Map<number, { frame: number; last: number; min: number; max: number }>();
  let provenance: Provenance | undefined;
  for await (const batch of unread ? [] : recording.read(range, ["log"])) {
    for (const line of batch) {
      const value = line.type === "log" ? numberIn(line, key, guid) : undefined;
      if (value === undefined) continue;
      const index = Math.floor(((line.frame - range.from) * buckets) / (range.to - range.from + 1));
      const bucket = found.get(index) ?? { frame: line.frame, last: 0, min: Number.NaN, max: Number.NaN };
      found.set(index, bucket);
      bucket.last = line.frame;
      provenance = line.provenance;
      if (!Number.isFinite(value)) continue;
      if (!(bucket.min <= value)) bucket.min = value;
      if (!(bucket.max >= value)) bucket.max = value;
    }
    signal.throwIfAborted();
    await breathe();
  }
  const column = (name: "frame" | "last" | "min" | "max"): Float64Array =>
    Float64Array.from(found.values(), (bucket) => bucket[name]);
  const [frames, lastFrames, min, max] = [column("frame"), column("last"), column("min"), column("max")];
  return { frames, lastFrames, min, max, end: range.to, provenance, unread };
}

/** The numbers in the range's log lines. Of a long log it reads evenly spaced chunks, and says so. */
export async function logKeys(
  { recording }: Run,
  range: FrameRange,
): Promise<{ keys: LogKey[]; complete: boolean }> {
  const chunks = recording.census(range, ["log"]);
  const stride = Math.ceil(chunks.reduce((sum, { events }) => sum + events, 0) / MOST_EVENTS_FOR_LOGS);
  const keys = new Map<string, LogKey>();
  for (const part of stride > 1 ? chunks.filter((_, index) => index % stride === 0) : [range]) {
    for await (const batch of recording.read(part, ["log"])) {
      for (const line of batch) {
        if (line.type !== "log" || keys.size >= MOST_LOG_KEYS) continue;
        for (const [key, value] of numbersOf(line)) {
          if (Number.isFinite(value)) keys.set(`${line.tag} ${key}`, { tag: line.tag, key });
        }
      }
      await breathe();
    }
  }
  return { keys: [...keys.values()], complete: stride <= 1 && keys.size < MOST_LOG_KEYS };
}
