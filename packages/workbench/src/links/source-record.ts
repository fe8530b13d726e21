// A better importer may cut a file into other frames, but a line or packet keeps its number. So a link names the
// newest record at its frame, and moves by as many frames as that record has moved.
import { type Frame, toFrame, type WorldEvent } from "@dreamscope/core";
import type { DataRef } from "@dreamscope/evidence";
import type { Recording } from "@dreamscope/recording";

type RecordRef = NonNullable<DataRef["record"]>;

/** The frame itself usually has a record. Ten seconds covers the silences of a packet capture. */
const LOOK_BACK_FRAMES = [0, 300];

const isFromRecord = (event: WorldEvent): boolean =>
  event.record !== undefined && event.provenance !== "modelled";

export async function recordAt(recording: Recording, frame: Frame): Promise<RecordRef | undefined> {
  for (const back of LOOK_BACK_FRAMES) {
    let newest: WorldEvent | undefined;
    for await (const batch of recording.read({ from: Math.max(frame - back, 0), to: frame })) {
      newest = batch.findLast(isFromRecord) ?? newest;
    }
    if (newest?.record !== undefined)
      return { source: newest.source ?? 0, record: newest.record, frame: newest.frame };
  }
  return undefined;
}

/** How many frames later the record now comes; 0 where it cannot be found. */
export async function shiftOf(recording: Recording, wanted: RecordRef | undefined): Promise<number> {
  if (wanted?.frame === undefined) return 0;
  const isWanted = (event: WorldEvent) =>
    isFromRecord(event) && event.record === wanted.record && (event.source ?? 0) === wanted.source;
  const stayed =
    wanted.frame < recording.frames && (await recording.eventsAt(toFrame(wanted.frame))).some(isWanted);
  if (stayed) return 0;
  for await (const batch of recording.read()) {
    const found = batch.find(isWanted);
    if (found) return found.frame - wanted.frame;
  }
  return 0;
}
