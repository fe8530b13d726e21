// Only some tags carry a clock, and a log is read once, so frames are assigned as lines come. Before any
// clock, each entry has a frame. From then on frames follow the clock at 30 a second, and a line without
// one joins the current frame unless that already holds its tag, so that no value hides another.
import { enforceLimit, FRAMES_PER_SECOND, type Frame, InputError, toFrame } from "@dreamscope/core";
import type { ImportSummary } from "../importer";

const MILLISECONDS_A_DAY = 86_400_000;
/** No run has a silence this long: the reading is damaged. */
const LONGEST_SILENCE = 30 * MILLISECONDS_A_DAY;
/** Threads print a little out of order. A clock that goes back further belongs to another boot. */
const LONGEST_LAG = 1000;

export class LogFrames {
  private current = 0;
  private readonly tags = new Set<string>();
  private hasEntry = false;
  private clock: { last: number; elapsed: number } | undefined;
  /** Frames that lines without a clock have pushed the clock's own on by. */
  private shift = 0;

  private moveTo(frame: number): void {
    enforceLimit("frames", frame);
    if (frame === this.current) return;
    this.current = frame;
    this.tags.clear();
    this.hasEntry = false;
  }

  private hold(tag: string): Frame {
    this.tags.add(tag);
    return toFrame(this.current);
  }

  /** Throws an `InputError`, and changes nothing, for a reading that cannot be true. */
  timed(tag: string, milliseconds: number): { frame: Frame; time: number } {
    const step = milliseconds - (this.clock?.last ?? milliseconds);
    if (step > LONGEST_SILENCE) throw new InputError("t is over 30 days after the line before");
    this.clock ??= { last: milliseconds, elapsed: 0 };
    if (step > 0 || step < -LONGEST_LAG)
      this.clock = { last: milliseconds, elapsed: this.clock.elapsed + Math.max(0, step) };
    const due = Math.floor((this.clock.elapsed * FRAMES_PER_SECOND) / 1000);
    this.shift = Math.max(this.shift, this.current - due);
    this.moveTo(due + this.shift);
    this.hasEntry = true;
    return { frame: this.hold(tag), time: this.clock.elapsed / 1000 };
  }

  entry(tag: string): Frame {
    if (this.clock ? this.tags.has(tag) : this.hasEntry) this.moveTo(this.current + 1);
    this.hasEntry = true;
    return this.hold(tag);
  }

  /** A line of unknown meaning moves the frames on only to keep its numbers apart for a plot. */
  aside(tag: string, hasNumbers: boolean): Frame {
    if (hasNumbers && !this.clock && this.tags.has(tag)) this.moveTo(this.current + 1);
    return this.hold(tag);
  }

  summary(): Pick<ImportSummary, "frames" | "frameRate" | "durationSeconds"> {
    return {
      frames: this.tags.size === 0 ? 0 : this.current + 1,
      frameRate: this.clock && this.shift === 0 ? FRAMES_PER_SECOND : null,
      durationSeconds: this.clock ? this.clock.elapsed / 1000 : null,
    };
  }
}
