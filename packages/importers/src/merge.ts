// One input leads: its frames are the recording's. The events of the others are slotted in by time, each input
// shifted by its stated offset. Every input is read only a piece ahead, so memory stays flat.
import { type Emit, FRAMES_PER_SECOND, toFrame, type WorldEvent } from "@dreamscope/core";
import type { Reader } from "./source";

export interface Track {
  /** Seconds by which it starts after the lead. */
  readonly offset: number;
  start(emit: Emit): Reader;
}

interface Moment {
  readonly frame: number;
  readonly time: number;
}

interface Cursor {
  readonly reader: Reader;
  readonly waiting: { event: WorldEvent; frame: number; time: number }[];
  at: number;
}

/** Allows for a time that was rounded on its way to a frame's exact edge. */
const gridFrame = (time: number): number => Math.floor(time * FRAMES_PER_SECOND + 1e-6);
const isOnGrid = ({ frame, time }: Moment): boolean => frame === gridFrame(time);

/** The lead's frame at a time between two of its events. */
function frameBetween(before: Moment, after: Moment | undefined, time: number): number {
  if (time <= before.time) return before.frame;
  if (isOnGrid(before) && (!after || isOnGrid(after))) return gridFrame(time);
  if (!after) return before.frame + gridFrame(time - before.time);
  const share = (time - before.time) / (after.time - before.time);
  return before.frame + Math.floor(share * (after.frame - before.frame));
}

/** An event with no time takes its input's last one. An input with no clock runs at 30 frames a second. */
function openCursor({ offset, start }: Track): Cursor {
  const waiting: Cursor["waiting"] = [];
  let clock: number | undefined;
  const reader = start((event) => {
    if (Number.isFinite(event.time)) clock = event.time;
    waiting.push({ event, frame: event.frame, time: (clock ?? event.frame / FRAMES_PER_SECOND) + offset });
  });
  return { reader, waiting, at: 0 };
}

/** The first track leads. `pause` runs after each piece that is read. */
export async function mergeTracks(
  tracks: readonly Track[],
  emit: Emit,
  pause: () => Promise<void>,
): Promise<Reader[]> {
  const cursors = tracks.map(openCursor);
  const ended = new Set<Cursor>();
  const timeOf = (cursor: Cursor): number => cursor.waiting[cursor.at]?.time ?? Number.POSITIVE_INFINITY;
  const [lead] = cursors;
  let before: Moment = { frame: 0, time: 0 };
  let frame = 0;

  async function refill(cursor: Cursor): Promise<void> {
    cursor.waiting.length = 0;
    cursor.at = 0;
    while (cursor.waiting.length === 0 && !ended.has(cursor)) {
      if (!(await cursor.reader.step())) ended.add(cursor);
      await pause();
    }
  }

  for (const cursor of cursors) await refill(cursor);
  while (lead) {
    const cursor = cursors.reduce((first, other) => (timeOf(other) < timeOf(first) ? other : first));
    const next = cursor.waiting[cursor.at++];
    if (!next) break;
    if (cursor === lead) {
      before = next;
      frame = Math.max(frame, next.frame);
      emit(frame === next.frame ? next.event : { ...next.event, frame: toFrame(frame) });
    } else {
      frame = Math.max(frame, frameBetween(before, lead.waiting[lead.at], next.time));
      emit({
        ...next.event,
        frame: toFrame(frame),
        ...(next.event.time === undefined ? {} : { time: next.time }),
      });
    }
    if (cursor.at === cursor.waiting.length) await refill(cursor);
  }
  return cursors.map(({ reader }) => reader);
}
