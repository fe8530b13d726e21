import {
  eventToLine,
  keyframeEvents,
  type Manifest,
  rangesOverlap,
  toFrame,
  type WorldEvent,
} from "@dreamscope/core";
import { GapError, type Recording } from "@dreamscope/recording";
import { isChosen, type SliceChoice } from "./choice";
import { playerRenamer, renameIn } from "./names";

export interface Slice {
  readonly choice: SliceChoice;
  readonly frameRate: number | null;
  /** Geometry, the keyframe, then the range's own events. */
  readonly events: readonly WorldEvent[];
}

/** The events that rebuild the world as it stood before `frame`, oldest first. */
export async function keyframeBefore(recording: Recording, frame: number): Promise<WorldEvent[]> {
  if (frame === 0) return [];
  return keyframeEvents(await recording.worldAt(toFrame(frame - 1))).sort((a, b) => a.frame - b.frame);
}

/** Rejects with a `GapError` if the range is damaged, since a slice would show stale state as known. */
export async function cutSlice(recording: Recording, choice: SliceChoice): Promise<Slice> {
  const chosen = (event: WorldEvent) => isChosen(choice, event);
  const events = [
    ...(await recording.geometry()),
    ...(await keyframeBefore(recording, choice.range.from)),
  ].filter(chosen);
  for await (const batch of recording.read(choice.range)) {
    for (const event of batch) if (chosen(event)) events.push(event);
  }
  const gap = recording.gaps.find((each) => rangesOverlap(each, choice.range));
  if (gap) throw new GapError(gap, recording.manifest.title);
  const rename = choice.replaceNames && (await playerRenamer(recording, events));
  return {
    choice,
    frameRate: recording.manifest.frameRate,
    events: rename ? events.map((event) => renameIn(event, rename)) : events,
  };
}

/** What a slice says about itself when it is opened as a recording. */
export function sliceManifest({ choice, frameRate, events }: Slice, title: string): Manifest {
  const { from, to } = choice.range;
  const modelled = events.some((event) => event.provenance === "modelled");
  return {
    title,
    frameRate,
    frames: to + 1,
    durationSeconds: frameRate && (to + 1) / frameRate,
    sources: [],
    options: {},
    assumptions: modelled ? ["Modelled values are as the sender's import worked them out."] : [],
    warnings: [],
    excerpt: { from, partial: true },
  };
}

/** The positions that a source recorded. Every version of an importer must read these alike. */
function recordedPlaces(event: WorldEvent): string[] {
  if (event.provenance === "modelled") return [];
  if (event.type === "position" || event.type === "body") return [JSON.stringify([event.guid, event.place])];
  return event.type === "resolve" ? [JSON.stringify([event.from, event.wanted, event.to])] : [];
}

/**
 * The first of the events whose position the recording has nowhere. A newer importer may give a line or packet
 * another frame, or drop its object before the slice begins, so outside the slice it is known by its record.
 */
async function firstUnrecorded(
  events: readonly WorldEvent[],
  truth: readonly WorldEvent[],
  recording: Recording,
): Promise<WorldEvent | undefined> {
  const known = new Set(truth.flatMap(recordedPlaces));
  const keysOf = (event: WorldEvent): string[] =>
    recordedPlaces(event).map((place) => `${event.source ?? 0} ${event.record} ${place}`);
  const elsewhere = events.filter((event) => recordedPlaces(event).some((place) => !known.has(place)));
  const sought = new Map(elsewhere.flatMap((event) => keysOf(event).map((key) => [key, event] as const)));
  if (sought.size === 0) return undefined;
  for await (const batch of recording.read({}, ["position", "body", "resolve"]))
    for (const key of batch.flatMap(keysOf)) sought.delete(key);
  return sought.values().next().value;
}

/**
 * The first of the slice's events that differs from the recording. After a change of importer, which
 * `frameShift` stands for, only the recorded positions are compared. `wasLive` allows for a last frame that
 * was still being written.
 */
export async function sliceDisagreement(
  slice: Slice,
  recording: Recording,
  frameShift?: number,
  wasLive = false,
): Promise<string | undefined> {
  const { from, to } = slice.choice.range;
  const lastFrame = Math.max(recording.frames - 1, 0);
  if (frameShift === undefined && to > lastFrame) return `it runs to frame ${to}, past the recording's end`;
  const moved = (frame: number): number => Math.min(Math.max(frame + (frameShift ?? 0), 0), lastFrame);
  const range = { from: moved(from), to: moved(to) };
  const truth = (await cutSlice(recording, { ...slice.choice, range })).events;
  const describe = (event?: WorldEvent) =>
    event && `they differ at a ${event.type} event of frame ${event.frame}`;
  if (frameShift !== undefined) return describe(await firstUnrecorded(slice.events, truth, recording));
  const lines = truth.map(eventToLine);
  const missing = truth[slice.events.length];
  const cameLater = wasLive && missing?.frame === to;
  return describe(
    slice.events.find((event, at) => eventToLine(event) !== lines[at]) ?? (cameLater ? undefined : missing),
  );
}
