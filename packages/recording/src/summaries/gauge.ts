import type { Entity, Guid, Place } from "@dreamscope/core";
import { FROM, higher, LAST, lower, MAX, MIN, type Span, TO } from "./spans";
import type { TrackTable } from "./track-table";

/** About four seconds. Closer than that, a plot reads the events. */
const SPAN_FRAMES = 128;
/** Each measure has its open span's row, then where that is in the table. `FROM` is NaN while none is open. */
const [ROW, STRIDE] = [5, 6];

/** One entity's open spans. They change every frame, so their numbers lie together until `settle`. */
export class Gauge {
  /** A bit for each measure that may have changed in this frame. */
  stale = 0;
  /** The entity as it was last measured, and where it was shown. */
  entity: Entity | undefined = undefined;
  place: Place | undefined = undefined;
  /** The world's entity, if that is a copy which nobody else has seen, so that an event can change it in place. */
  own: { -readonly [Slot in keyof Entity]: Entity[Slot] } | undefined = undefined;
  private readonly numbers: number[];

  constructor(
    readonly guid: Guid,
    private readonly table: TrackTable<Span>,
    values: readonly number[],
  ) {
    this.numbers = new Array<number>(values.length * STRIDE).fill(Number.NaN);
    values.forEach((value, index) => {
      this.numbers[index * STRIDE + LAST] = value;
    });
  }

  last(index: number): number {
    return this.numbers[index * STRIDE + LAST] as number;
  }

  /** Takes the value, unless it needs a new span. */
  follow(index: number, frame: number, value: number): boolean {
    const { numbers } = this;
    const at = index * STRIDE;
    const last = numbers[at + LAST] as number;
    // As `Object.is`, which would box both numbers.
    if (value === last ? value !== 0 || 1 / value === 1 / last : Number.isNaN(value) && Number.isNaN(last))
      return true;
    if (!(frame < (numbers[at + FROM] as number) + SPAN_FRAMES)) return false;
    numbers[at + LAST] = value;
    numbers[at + MIN] = lower(numbers[at + MIN] as number, value);
    numbers[at + MAX] = higher(numbers[at + MAX] as number, value);
    numbers[at + TO] = frame;
    return true;
  }

  begin(index: number, frame: number, value: number): void {
    const { numbers } = this;
    const at = index * STRIDE;
    this.settleSpan(at);
    numbers[at + LAST] = value;
    numbers[at + MIN] = value;
    numbers[at + MAX] = value;
    numbers[at + TO] = frame;
    numbers[at + FROM] = frame;
    numbers[at + ROW] = this.table.add(this.guid, index);
  }

  settle(): void {
    for (let at = 0; at < this.numbers.length; at += STRIDE) this.settleSpan(at);
  }

  /** Lets go of its spans, so that the next change begins one. */
  release(): void {
    for (let at = 0; at < this.numbers.length; at += STRIDE) this.numbers[at + FROM] = Number.NaN;
  }

  private settleSpan(at: number): void {
    const { numbers, table } = this;
    if (Number.isNaN(numbers[at + FROM])) return;
    const row = numbers[at + ROW] as number;
    for (let member = 0; member < ROW; member++) table.numbers[row + member] = numbers[at + member] as number;
  }
}
