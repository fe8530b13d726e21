import type { FrameRange, Guid, Provenance } from "@dreamscope/core";
import { type LogKey, numberIn, numbersOf } from "../../worker/log-numbers";
import type { Run } from "../../worker/runs";
import { yieldToEventLoop } from "../../worker/scheduling";
import type { Curve } from "../timeline/service";
import { plotsCsv } from "./plots-csv";

/** Log lines have no summary. This many events are read for them unasked. */
const MOST_EVENTS_FOR_LOGS = 400_000;
const MOST_LOG_KEYS = 2000;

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
  let namesEntity = false;
  for await (const batch of unread ? [] : recording.read(range, ["log"])) {
    for (const line of batch) {
      const value = line.type === "log" ? numberIn(line, key, guid) : undefined;
      if (value === undefined) continue;
      const index = Math.floor(((line.frame - range.from) * buckets) / (range.to - range.from + 1));
      const bucket = found.get(index) ?? { frame: line.frame, last: 0, min: Number.NaN, max: Number.NaN };
      found.set(index, bucket);
      bucket.last = line.frame;
      provenance = line.provenance;
      namesEntity ||= "guid" in line && line.guid !== undefined;
      if (!Number.isFinite(value)) continue;
      if (!(bucket.min <= value)) bucket.min = value;
      if (!(bucket.max >= value)) bucket.max = value;
    }
    signal.throwIfAborted();
    await yieldToEventLoop();
  }
  const column = (name: "frame" | "last" | "min" | "max"): Float64Array =>
    Float64Array.from(found.values(), (bucket) => bucket[name]);
  const [frames, lastFrames, min, max] = [column("frame"), column("last"), column("min"), column("max")];
  return {
    frames,
    lastFrames,
    min,
    max,
    end: range.to,
    provenance,
    unread,
    ofSession: found.size > 0 && !namesEntity,
  };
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
      await yieldToEventLoop();
    }
  }
  return { keys: [...keys.values()], complete: stride <= 1 && keys.size < MOST_LOG_KEYS };
}

export const services = { logSeries, logKeys, plotsCsv };
type OwnServices = typeof services;

declare module "../../worker/protocol" {
  interface Services extends OwnServices {}
}
