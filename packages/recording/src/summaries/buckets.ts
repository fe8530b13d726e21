import { type FrameRange, InputError } from "@dreamscope/core";

/** More than any screen is wide. */
const MOST_BUCKETS = 1 << 20;

export const lengthOf = ({ from, to }: FrameRange): number => to - from + 1;

/** Cuts a range of frames into equal parts. With more parts than frames, some hold no frame. */
export class Buckets {
  readonly range: FrameRange;
  readonly count: number;

  constructor({ from, to }: FrameRange, count: number) {
    this.range = { from: Math.floor(from), to: Math.floor(to) };
    this.count = Math.floor(count);
    if (!(this.count >= 0 && this.count <= MOST_BUCKETS) || !Number.isFinite(from + to)) {
      throw new InputError(`frames ${from} to ${to} cannot be cut into ${count} buckets`);
    }
  }

  /** Frames to a bucket. */
  get width(): number {
    return lengthOf(this.range) / this.count;
  }

  holds(frame: number): boolean {
    return frame >= this.range.from && frame <= this.range.to;
  }

  of(frame: number): number {
    return Math.floor(((frame - this.range.from) * this.count) / lengthOf(this.range));
  }

  firstFrame(bucket: number): number {
    return this.range.from + Math.ceil((bucket * lengthOf(this.range)) / this.count);
  }
}
