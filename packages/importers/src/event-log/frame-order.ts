// A recording's frames never go down, but a client's log may: threads write a little out of order, a number is
// damaged, or the client restarts and appends. One odd frame cannot be told from a restart until the next event
// is seen, so that one event waits. No event is dropped, and every change of frame is reported.
import { type Emit, toFrame, type WorldEvent } from "@dreamscope/core";

/** A second at the usual rate. No further back than this, an event is simply late. */
const LATE_FRAMES = 30;
/** An hour at the usual rate. A longer leap is believed only if the next event follows it. */
const LEAP_FRAMES = 108_000;
const RESTARTS_LISTED = 10;

type Editable = { -readonly [Key in keyof WorldEvent]: WorldEvent[Key] };

interface FrameOrder {
  /** Takes the event over, and may change its frame and time. */
  add(event: WorldEvent): void;
  /** Adds an event that belongs to no frame of the client's. */
  addTimeless(event: WorldEvent): void;
  restart(line: number): void;
  finish(): { frames: number; lastTime: number | null; restarted: boolean };
}

export function orderFrames(emit: Emit, warn: (message: string) => void): FrameOrder {
  /** The client's newest frame, the one before it, and how many events the newest has. */
  let newest = 0;
  let previous = 0;
  let inNewest = 0;
  let frameShift = 0;
  let timeShift = 0;
  let lastTime: number | null = null;
  let lastFrame = 0;
  let waiting: WorldEvent | undefined;
  let restarts = 0;
  let firstStray: number | undefined;
  let strayCount = 0;

  function pass(event: Editable): void {
    if (event.frame > newest) [previous, newest, inNewest] = [newest, event.frame, 0];
    inNewest++;
    lastFrame = newest + frameShift;
    event.frame = toFrame(lastFrame);
    if (event.time !== undefined && Number.isFinite(event.time)) {
      if (timeShift !== 0) event.time += timeShift;
      lastTime = event.time;
    }
    emit(event as WorldEvent);
  }

  function passAsStray(event: Editable): void {
    if (strayCount++ === 0) firstStray = event.record;
    event.frame = toFrame(newest);
    pass(event);
  }

  function carryOnFrom(frame: number): void {
    frameShift = lastFrame + 1 - frame;
    [previous, newest, inNewest] = [0, frame, 0];
  }

  function restartAt(line: number | undefined, frame: number): void {
    carryOnFrom(frame);
    timeShift = lastTime ?? 0;
    lastFrame++;
    const label = "The client restarted";
    emit({
      type: "marker",
      frame: toFrame(lastFrame),
      provenance: "recorded",
      record: line,
      kind: "restart",
      label,
    });
    if (restarts++ >= RESTARTS_LISTED) return;
    warn(
      `the client restarted at line ${line}. Its frame ${frame} is frame ${lastFrame} here, with an empty world.`,
    );
  }

  function believe(event: WorldEvent): void {
    const afterOneLeap = inNewest === 1 && previous > 0 && event.frame >= previous;
    if (event.frame < newest && afterOneLeap) {
      carryOnFrom(event.frame);
      warn(
        `the frame before line ${event.record} leapt ahead, so frames from there on are ${frameShift} higher here.`,
      );
    } else if (event.frame < newest) restartAt(event.record, event.frame);
    pass(event);
  }

  function release(next?: WorldEvent): void {
    if (!waiting) return;
    const odd = waiting;
    waiting = undefined;
    const followed = next
      ? Math.abs(next.frame - odd.frame) < Math.abs(next.frame - newest)
      : inNewest === 0 || odd.frame > newest;
    if (followed) believe(odd);
    else passAsStray(odd);
  }

  return {
    add(event) {
      if (waiting) release(event);
      const step = event.frame - newest;
      if (step >= 0 && step <= LEAP_FRAMES) pass(event);
      else if (step < 0 && "sequence" in event && event.sequence === 1) believe(event);
      else if (step < 0 && step >= -LATE_FRAMES) passAsStray(event);
      else waiting = event;
    },
    addTimeless: (event) => emit({ ...event, frame: toFrame(lastFrame) }),
    restart(line) {
      release();
      restartAt(line, 0);
    },
    finish() {
      release();
      if (strayCount > 0) {
        const events = strayCount === 1 ? "1 event has a frame" : `${strayCount} events have frames`;
        warn(
          `${events} out of order, first at line ${firstStray}. Each is kept in the frame of the line before it.`,
        );
      }
      return { frames: lastFrame + 1, lastTime, restarted: restarts > 0 };
    },
  };
}
