// `t=` is the wall clock modulo a million seconds. This turns it into milliseconds that neither wrap nor follow
// a clock that was set. They may go back a little, as lines are not printed in order.

const PERIOD = 1_000_000_000;
/** A line that was written to a rotated file may be found this late. A longer step back is a clock that was set. */
const LONGEST_LATENESS = 600_000;
/** Within this of each other by the session's clock, two lines are as close by a sound wall clock. */
const MOMENT = 5000;

interface Reading {
  readonly stamp: number;
  readonly time: number;
}

/** The shorter way round. */
const stepBetween = (from: number, to: number): number => ((to - from + 1.5 * PERIOD) % PERIOD) - PERIOD / 2;

export class WallClock {
  private stamp: number | undefined;
  private time = 0;
  /** The newest line that had both clocks. */
  private sessionTime: number | undefined;
  private timeAtSessionTime = 0;
  /** The reading before a leap forward, until the next line confirms the leap. */
  private beforeLeap: Reading | undefined;

  constructor(
    /** Told when a reading is not believed, and whether that is the one before. */
    private readonly onJump: (wasPrevious: boolean) => void,
  ) {}

  read(stamp: number, sessionTime: number | undefined): number {
    let time = this.time + stepBetween(this.stamp ?? stamp, stamp);
    if (this.beforeLeap) time = this.settleLeap(this.beforeLeap, stamp) ?? time;
    const sessionStep = (sessionTime ?? Number.NaN) - (this.sessionTime ?? Number.NaN);
    const expected = this.timeAtSessionTime + sessionStep;
    if (sessionStep >= 0 && sessionStep < MOMENT && Math.abs(time - expected) > MOMENT) {
      time = expected;
      this.onJump(false);
    } else if (time < this.time - LONGEST_LATENESS) {
      time = this.time;
      this.onJump(false);
    } else if (time > this.time + LONGEST_LATENESS && this.stamp !== undefined)
      this.beforeLeap = { stamp: this.stamp, time: this.time };
    this.stamp = stamp;
    this.time = time;
    if (sessionTime !== undefined) {
      this.sessionTime = sessionTime;
      this.timeAtSessionTime = time;
    }
    return time;
  }

  private settleLeap(before: Reading, stamp: number): number | undefined {
    this.beforeLeap = undefined;
    const step = stepBetween(before.stamp, stamp);
    if (Math.abs(step) > LONGEST_LATENESS) return undefined;
    this.onJump(true);
    this.sessionTime = undefined;
    this.time = before.time;
    return before.time + step;
  }

  /** When the session's clock read 0, if a line of this connection has shown it. */
  sessionStart(): number | undefined {
    return this.sessionTime === undefined ? undefined : this.timeAtSessionTime - this.sessionTime;
  }

  /** The session's clock starts again with each connection. */
  reconnect(): void {
    this.sessionTime = undefined;
  }
}
