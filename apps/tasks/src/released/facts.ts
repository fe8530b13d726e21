import { eventToLine, type State, toFrame, type WorldEvent, worldState } from "@dreamscope/core";
import type { Link } from "@dreamscope/evidence";
import type { Recording } from "@dreamscope/recording";

/** What a version read in a recording. A later one must read the same, and may read more. */
export interface RecordingFacts {
  readonly id: string | null;
  readonly frames: number;
  readonly counts: Record<string, number>;
  /** The last event of each type, as the event log has it. */
  readonly last: Record<string, unknown>;
  readonly states: State[];
}

export async function factsOf(recording: Recording): Promise<RecordingFacts> {
  const { id, frames, manifest } = recording;
  const events: WorldEvent[] = [...(await recording.geometry())];
  for await (const batch of recording.read()) events.push(...batch);
  const counts: Record<string, number> = {};
  for (const { type } of events) counts[type] = (counts[type] ?? 0) + 1;
  const newest = new Map(events.map((event) => [event.type, event]));
  const last = Object.fromEntries([...newest].map(([type, event]) => [type, JSON.parse(eventToLine(event))]));
  const from = manifest.excerpt?.from ?? 0;
  const states = [];
  for (const frame of [(from + frames) >> 1, frames - 1].map(toFrame)) {
    states.push(worldState(await recording.worldAt(frame), frame, await recording.timeAt(frame)));
  }
  return asJson({ id, frames, counts, last, states });
}

const asJson = <Value>(value: Value): Value => JSON.parse(JSON.stringify(value));

/** All that a link says, but for its slice, which its verdict covers. */
export const fieldsOf = (link: Link): Link => asJson({ ...link, data: { ...link.data, slice: undefined } });

/** The content of a set's `expected.json`. */
export interface Expected {
  readonly recordings: Record<string, RecordingFacts>;
  /** In the order of `links.md`. `alone` is the verdict with no files at hand. */
  readonly links: { readonly fields: Link; readonly alone: string }[];
  readonly notes: Link["notes"];
}
