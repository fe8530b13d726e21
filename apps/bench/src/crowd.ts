import type { Manifest, WorldEvent } from "@dreamscope/core";
import { simulate } from "@dreamscope/fixtures";
import { inBatches, recordEvents } from "@dreamscope/workbench";
import { cachedFile } from "./cache";

export const CROWD_ENTITIES = 500;
/** Enough for several chunks and keyframes. */
const SAMPLE_EVENTS = 60_000;

const simulation = simulate("crowd", { entities: CROWD_ENTITIES, seconds: 3600 });
const manifest: Manifest = { ...simulation.manifest, frames: 0, durationSeconds: null };

/** The crowd up to the end of the frame in which it reaches `count` events. */
export function* crowdEvents(count: number): Iterable<WorldEvent> {
  let seen = 0;
  let frame = 0;
  for (const event of simulation.events) {
    if (seen++ >= count && event.frame !== frame) return;
    frame = event.frame;
    yield event;
  }
}

let sampleId: Promise<string> | undefined;

/** Changes when the simulator or the format does, so that no stale input is measured. */
export async function crowdName(count: number): Promise<string> {
  sampleId ??= recordEvents({ write: () => undefined }, manifest, inBatches(crowdEvents(SAMPLE_EVENTS)));
  return `crowd-${count}-${(await sampleId).slice(0, 12)}`;
}

/** The path of the crowd as a recording. */
export const crowdRecording = async (count: number): Promise<string> =>
  cachedFile(`${await crowdName(count)}.mcap`, (sink) =>
    recordEvents(sink, manifest, inBatches(crowdEvents(count))),
  );

/** Such as "10 M". */
export const eventsLabel = (count: number): string =>
  count >= 1e6 ? `${count / 1e6} M` : `${count / 1e3} k`;
