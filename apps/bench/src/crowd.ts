import { readFileSync } from "node:fs";
import type { Manifest, WorldEvent } from "@dreamscope/core";
import { simulate } from "@dreamscope/fixtures";
import { inBatches, recordEvents } from "@dreamscope/workbench";
import { cachedFile } from "./cache";
import { notingStates, SEEKS, type TrueState } from "./node/true-states";

const CROWD_ENTITIES = 500;
/** Roughly. */
const EVENTS_A_FRAME = 1500;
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

/**
 * Changes when the simulator or the format does, so that no stale input is measured. Sections inherit it:
 * a process that has run the simulator has met so many shapes of event that it reads recordings more slowly.
 */
export async function crowdName(count: number): Promise<string> {
  process.env.DREAMSCOPE_BENCH_CROWD ??= await recordEvents(
    { write: () => undefined },
    manifest,
    inBatches(crowdEvents(SAMPLE_EVENTS)),
  );
  return `crowd-${count}-${process.env.DREAMSCOPE_BENCH_CROWD.slice(0, 12)}`;
}

/** The path of the crowd as a recording. */
export async function crowdRecording(count: number): Promise<string> {
  const name = await crowdName(count);
  return cachedFile(`${name}.mcap`, async (sink) => {
    const states: TrueState[] = [];
    const events = notingStates(crowdEvents(count), (SEEKS * EVENTS_A_FRAME) / count, states);
    await recordEvents(sink, manifest, inBatches(events));
    await cachedFile(`${name}.states.json`, (file) => file.write(JSON.stringify(states)));
  });
}

/** Noted from the simulator's own events while the recording was made. */
export const crowdStates = async (count: number): Promise<TrueState[]> =>
  JSON.parse(readFileSync((await crowdRecording(count)).replace(/mcap$/, "states.json"), "utf8"));

/** Such as "10 M". */
export const eventsLabel = (count: number): string =>
  count >= 1e6 ? `${count / 1e6} M` : `${count / 1e3} k`;
