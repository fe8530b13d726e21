import type { Entity, Guid, Place } from "@dreamscope/core";
import { higher, lower, type Span, spanAt } from "./spans";

/** About four seconds. Closer than that, a plot reads the events. */
const SPAN_FRAMES = 128;
/** What is kept of each measure. `UNTIL` is the first frame that its open span no longer takes. */
const [LAST, MIN, MAX, TO, UNTIL, STRIDE] = [0, 1, 2, 3, 4, 5];

/** One entity's open spans. They change every frame, so their numbers lie together until `settle`. */
export class Gauge {
  /** A bit for each measure that may have changed in this frame. */
  stale = 0;
  /** The entity as it was last measured, and where it was shown. */
  entity: Entity | undefined = undefined;
  place: Place | undefined = undefined;
  /** The world's entity, if that is a copy which nobody else has seen, so that a tick can change it in place. */
  own: { -readonly [Slot in keyof Entity]: Entity[Slot] } | undefined = undefined;
  private readonly numbers: number[];
  private open: (Span | undefined)[] = [];

  constructor(
    readonly guid: Guid,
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
    if (!(frame < (numbers[at + UNTIL] as number))) return false;
    numbers[at + LAST] = value;
    numbers[at + MIN] = lower(numbers[at + MIN] as number, value);
    numbers[at + MAX] = higher(numbers[at + MAX] as number, value);
    numbers[at + TO] = frame;
    return true;
  }

  begin(index: number, frame: number, value: number, track: Span[]): void {
    this.settleSpan(index);
    const at = index * STRIDE;
    this.numbers.fill(value, at, at + TO);
    this.numbers[at + TO] = frame;
    this.numbers[at + UNTIL] = frame + SPAN_FRAMES;
    const span = spanAt(frame, value);
    this.open[index] = span;
    track.push(span);
  }

  settle(): void {
    for (let index = 0; index < this.open.length; index++) this.settleSpan(index);
  }

  /** Lets go of its spans, so that the next change begins one. */
  release(): void {
    for (let index = 0; index < this.open.length; index++) this.numbers[index * STRIDE + UNTIL] = Number.NaN;
    this.open = [];
  }

  private settleSpan(index: number): void {
    const span = this.open[index];
    if (!span) return;
    const at = index * STRIDE;
    span.last = this.numbers[at + LAST] as number;
    span.min = this.numbers[at + MIN] as number;
    span.max = this.numbers[at + MAX] as number;
    span.to = this.numbers[at + TO] as number;
  }
}
