// A recording's id covers its layout, and links and notes name recordings by id. So that a new field does not
// change the id of events that lack it, additions are packed after all that a release had, which leaves those
// events' bytes alone, and a finished recording states the oldest released layout that holds its events.
import { isStruct, type StoredLayout } from "../packing/codecs";
import { type Packing, type PackingLayout, packingLayout } from "../packing/event-packing";
import { MEASURE_NAMES } from "../summaries/summariser";
import released from "./released-layouts.json" with { type: "json" };

export interface RecordingLayout {
  readonly layout: PackingLayout;
  readonly measures: string[];
}

/** Oldest first. `npm run keep-release` adds to the file. */
const RELEASED = Object.values(released) as unknown as RecordingLayout[];

function inReleasedOrder(current: StoredLayout, old: StoredLayout | undefined): StoredLayout {
  if (Array.isArray(current)) return [inReleasedOrder(current[0], Array.isArray(old) ? old[0] : undefined)];
  if (!isStruct(current) || !isStruct(old)) return current;
  const ordered = Object.entries({ ...old, ...current });
  return Object.fromEntries(ordered.map(([name, member]) => [name, inReleasedOrder(member, old[name])]));
}

/** All that this version can write. */
export function currentLayout(): RecordingLayout {
  const layout = inReleasedOrder({ ...packingLayout() }, { ...RELEASED.at(-1)?.layout } as StoredLayout);
  return { layout: layout as unknown as PackingLayout, measures: MEASURE_NAMES };
}

/** The oldest layout that holds all that `packing` has written, and series of the first `measures` measures. */
export function oldestLayoutFor(packing: Packing, measures: number): RecordingLayout {
  const holdsEvents = ({ envelope, types }: PackingLayout): boolean =>
    packing.envelope.wroteWithin(envelope) &&
    packing.types.every(({ type, rows }) => rows.wroteWithin(types[type]));
  return (
    RELEASED.find((old) => measures <= old.measures.length && holdsEvents(old.layout)) ?? currentLayout()
  );
}
