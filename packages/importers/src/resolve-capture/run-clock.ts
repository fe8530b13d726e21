// Turns `timestampMs` into seconds from the first record. A reading counts only if those around it bear it out,
// so one that is damaged costs its own record's time and shifts no other.
const HOUR_MS = 3_600_000;
/** A longer step within a run is no pause: the clock was changed. */
const LONGEST_PAUSE_MS = 24 * HOUR_MS;

const isStep = (from: number, to: number, longest = LONGEST_PAUSE_MS): boolean =>
  to >= from && to - from <= longest;

function isWild(previous: number | undefined, reading: number, [next, after]: readonly number[]): boolean {
  if (next === undefined) return previous !== undefined && !isStep(previous, reading, HOUR_MS);
  if (previous === undefined) {
    const othersAgree = after !== undefined && isStep(next, after, HOUR_MS);
    return othersAgree && !isStep(reading, next, HOUR_MS) && !isStep(reading, after, HOUR_MS);
  }
  if (isStep(previous, next)) return reading < previous || reading > next;
  return !isStep(previous, reading) && !isStep(reading, next);
}

export class RunClock {
  private previous: number | undefined;
  private elapsed: number | undefined;
  private readonly wildLines: number[] = [];
  private readonly changedLines: number[] = [];

  get seconds(): number | null {
    return this.elapsed === undefined ? null : Math.round(this.elapsed) / 1000;
  }

  /** Runs share no clock, so each takes up where the one before ended. */
  startRun(): void {
    this.previous = undefined;
  }

  /** Undefined for a reading that cannot be true. */
  read(reading: number, nextReadings: readonly number[], line: number): number | undefined {
    if (isWild(this.previous, reading, nextReadings)) {
      this.wildLines.push(line);
      return undefined;
    }
    const { previous = reading } = this;
    const continues = isStep(previous, reading);
    if (!continues) this.changedLines.push(line);
    this.elapsed = (this.elapsed ?? 0) + (continues ? reading - previous : 0);
    this.previous = reading;
    return this.seconds ?? undefined;
  }

  warnings(): string[] {
    const warning = ([first, ...others]: number[], what: string): string[] =>
      first === undefined
        ? []
        : [`line ${first}${others.length ? ` and ${others.length} more` : ""}: ${what}`];
    return [
      ...warning(
        this.wildLines,
        "timestampMs does not fit the records around it, so the record has no time.",
      ),
      ...warning(
        this.changedLines,
        "timestampMs goes on from another origin, so the time across it is unknown.",
      ),
    ];
  }
}
