// The client appends, so a file can hold several runs, each counting ticks from 0. An excerpt may also list one
// run's records out of order. Records wait here until their place in their run is sure.
import type { ResolveRecord } from "./record";

export interface NumberedRecord {
  readonly record: ResolveRecord;
  readonly line: number;
}

export interface OrderedRecord extends NumberedRecord {
  readonly startsRun: boolean;
  /** It came too late to be put before records with later ticks. */
  readonly isLate: boolean;
  /** The next two records' clock readings, as far as the run has them. */
  readonly nextReadings: readonly number[];
}

const MOST_HELD = 32;
const LOOK_AHEAD = 2;
/** A longer step of the clock waits for the records that bear it out. */
const ORDINARY_STEP_MS = 1000;

const isNoLater = (a: ResolveRecord | undefined, b: ResolveRecord | undefined): boolean =>
  !a || !b || (a.timestampms ?? Number.NaN) <= (b.timestampms ?? Number.NaN);

export class TickOrder {
  /** By tick. */
  private held: NumberedRecord[] = [];
  private first: ResolveRecord | undefined;
  private last: ResolveRecord | undefined;

  constructor(private readonly take: (ordered: OrderedRecord) => void) {}

  add(numbered: NumberedRecord): void {
    const { record } = numbered;
    const { first, last, held } = this;
    const index = held.findLastIndex((other) => other.record.tick <= record.tick) + 1;
    const [before, after] = [held[index - 1]?.record ?? last, held[index]?.record];
    const follows = record.tick > (before?.tick ?? -1);
    if (follows && (!after || (isNoLater(before, record) && isNoLater(record, after)))) {
      held.splice(index, 0, numbered);
    } else if (this.isStraggler(record, first, last)) {
      this.take({ ...numbered, startsRun: false, isLate: true, nextReadings: [] });
    } else {
      this.endRun();
      this.held.push(numbered);
    }
    while (this.held.length > MOST_HELD || this.headIsSure()) this.release();
  }

  endRun(): void {
    while (this.held.length > 0) this.release();
    this.first = this.last = undefined;
  }

  private isStraggler(record: ResolveRecord, first?: ResolveRecord, last?: ResolveRecord): boolean {
    if (!first || !last || record.tick <= first.tick || record.tick > last.tick) return false;
    return isNoLater(first, record) && isNoLater(record, last);
  }

  private headIsSure(): boolean {
    const head = this.held[0]?.record;
    if (!head || head.tick !== (this.last?.tick ?? -1) + 1) return false;
    const step = (head.timestampms ?? Number.NaN) - (this.last?.timestampms ?? Number.NaN);
    return this.held.length > LOOK_AHEAD || (step >= 0 && step <= ORDINARY_STEP_MS);
  }

  private release(): void {
    const head = this.held.shift();
    if (!head) return;
    const nextReadings = this.held.slice(0, LOOK_AHEAD).flatMap(({ record }) => record.timestampms ?? []);
    this.take({ ...head, startsRun: !this.first, isLate: false, nextReadings });
    this.first ??= head.record;
    this.last = head.record;
  }
}
