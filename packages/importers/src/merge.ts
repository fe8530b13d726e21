// One input leads: its frames are the recording's. The events of the others are slotted in by time, each input
// shifted by its stated offset. Every input is read only a chunk ahead, so memory stays flat.
import { type Emit, FRAMES_PER_SECOND, toFrame, type WorldEvent } from "@dreamscope/core";
import type { Outcome, Reader } from "./reader";
import { baseName } from "./reading/unpack";

export interface Track {
  readonly name: string;
  /** Seconds by which it starts after the lead. */
  readonly offset: number;
  start(emit: Emit): Reader;
}

interface Moment {
  readonly frame: number;
  readonly time: number;
}

interface OpenTrack {
  readonly reader: Reader;
  readonly waiting: { event: WorldEvent; frame: number; time: number }[];
  at: number;
  /** Events from before the lead's start. */
  early: number;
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
function openTrack({ offset, start }: Track): OpenTrack {
  const waiting: OpenTrack["waiting"] = [];
  let clock: number | undefined;
  const reader = start((event) => {
    if (Number.isFinite(event.time)) clock = event.time;
    waiting.push({ event, frame: event.frame, time: (clock ?? event.frame / FRAMES_PER_SECOND) + offset });
  });
  return { reader, waiting, at: 0, early: 0 };
}

/** The first track leads. `pause` runs after each chunk that is read. */
export async function mergeTracks(
  tracks: readonly Track[],
  emit: Emit,
  { pause, warn }: { pause(): Promise<void>; warn(message: string): void },
): Promise<Outcome[]> {
  const open = tracks.map(openTrack);
  const ended = new Set<OpenTrack>();
  const timeOf = (track: OpenTrack): number => track.waiting[track.at]?.time ?? Number.POSITIVE_INFINITY;
  const [lead] = open;
  let before: Moment = { frame: 0, time: 0 };
  let frame = 0;

  async function refill(track: OpenTrack): Promise<void> {
    track.waiting.length = 0;
    track.at = 0;
    while (track.waiting.length === 0 && !ended.has(track)) {
      if (!(await track.reader.step())) ended.add(track);
      await pause();
    }
  }

  for (const track of open) await refill(track);
  while (lead) {
    const track = open.reduce((first, other) => (timeOf(other) < timeOf(first) ? other : first));
    const next = track.waiting[track.at++];
    if (!next) break;
    if (track === lead) {
      before = next;
      frame = Math.max(frame, next.frame);
      emit(frame === next.frame ? next.event : { ...next.event, frame: toFrame(frame) });
    } else {
      if (next.time < 0) track.early++;
      frame = Math.max(frame, frameBetween(before, lead.waiting[lead.at], next.time));
      emit({
        ...next.event,
        frame: toFrame(frame),
        ...(next.event.time === undefined ? {} : { time: next.time }),
      });
    }
    if (track.at === track.waiting.length) await refill(track);
  }
  tracks.forEach(({ name, offset }, index) => {
    const early = open[index]?.early;
    if (!early) return;
    const leadName = baseName(tracks[0]?.name ?? "");
    warn(
      `${name} starts ${-offset} s before ${leadName}, so ${early} of its events are all put on frame 0. ` +
        `To keep them apart, give ${leadName} an offset of ${-offset} instead.`,
    );
  });
  return open.map(({ reader }) => reader.outcome());
}
