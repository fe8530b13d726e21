import { readdirSync, readFileSync } from "node:fs";
import { isGeometry, type WorldEvent } from "@dreamscope/core";
import { hasRealData, realData } from "@dreamscope/fixtures/testing/real-data";
import { bytesInput, importInputs } from "@dreamscope/importers";
import { recordEvents } from "@dreamscope/workbench";
import { cachedFile } from "../cache";
import { crowdEvents, crowdName, crowdRecording, crowdStates, eventsLabel } from "../crowd";
import { keyframesAsIn, usualKeyframes, writeJsonMcap } from "./json-mcap";
import { notingStates, SEEKS, type TrueState } from "./true-states";

/** The same events as our recording and as the baseline's file. */
export interface Subject {
  readonly label: string;
  readonly recording: string;
  readonly baseline: string;
  /** The same with keyframes as close together as ours. */
  readonly denseBaseline?: string;
  readonly states: readonly TrueState[];
  /** How often a pass over it is timed. */
  readonly rounds: number;
  /** A seek or a read in it would measure only the cost of opening a file. */
  readonly isTiny?: boolean;
}

const TINY_EVENTS = 10_000;

const baselineOf = (name: string, events: Iterable<WorldEvent>): Promise<string> =>
  cachedFile(`${name}.json.mcap`, (sink) => writeJsonMcap(sink, events, usualKeyframes));

async function crowdSubject(count: number): Promise<Subject> {
  const recording = await crowdRecording(count);
  const name = await crowdName(count);
  const baseline = await baselineOf(name, crowdEvents(count));
  const denseBaseline = await cachedFile(`${name}.dense.json.mcap`, async (sink) =>
    writeJsonMcap(sink, crowdEvents(count), await keyframesAsIn(recording)),
  );
  return {
    label: `crowd of ${eventsLabel(count)}`,
    recording,
    baseline,
    denseBaseline,
    states: await crowdStates(count),
    rounds: 3,
  };
}

async function captureSubject(file: string): Promise<Subject> {
  const events: WorldEvent[] = [];
  const input = bytesInput(file, readFileSync(realData("pcap", file)));
  const manifest = await importInputs([input], {
    options: {},
    emit: (event) => isGeometry(event) || events.push(event),
  });
  const states: TrueState[] = [];
  const noted = [...notingStates(events, SEEKS / manifest.frames, states)];
  const name = `capture-${(await recordEvents({ write: () => undefined }, manifest, [noted])).slice(0, 12)}`;
  const recording = await cachedFile(`${name}.mcap`, (sink) => recordEvents(sink, manifest, [events]));
  const label = `real capture of ${eventsLabel(Math.round(events.length / 1000) * 1000)}`;
  const baseline = await baselineOf(name, events);
  const denseBaseline = await cachedFile(`${name}.dense.json.mcap`, async (sink) =>
    writeJsonMcap(sink, events, await keyframesAsIn(recording)),
  );
  return {
    label,
    recording,
    baseline,
    denseBaseline,
    states,
    rounds: 15,
    isTiny: events.length < TINY_EVENTS,
  };
}

export async function* subjects(count: number): AsyncIterable<Subject> {
  yield await crowdSubject(count);
  const captures = hasRealData ? readdirSync(realData("pcap")).filter((file) => file.endsWith(".pcap")) : [];
  for (const file of captures) yield await captureSubject(file);
}
