import { readFloat32, writeFloat32 } from "../packing/scalars";
import type { RowLayout } from "./track-table";
import type { TrackCodec } from "./tracks";

/**
 * A measure changed in frames `from` and `to` and perhaps between, stayed within `min` and `max`, and holds
 * `last` until its next span. NaN is unknown. A lone change is a span of one frame, so a sparse series is exact.
 */
export interface Span {
  readonly from: number;
  to: number;
  min: number;
  max: number;
  last: number;
}

/** These pass over NaN, which `Math.min` and `Math.max` spread. */
export const lower = (a: number, b: number): number => (b < a || Number.isNaN(a) ? b : a);
export const higher = (a: number, b: number): number => (b > a || Number.isNaN(a) ? b : a);

export const spanAt = (frame: number, value: number): Span => ({
  from: frame,
  to: frame,
  min: value,
  max: value,
  last: value,
});

/** Where each member of a span is in its row. */
export const [LAST, MIN, MAX, TO, FROM] = [0, 1, 2, 3, 4];

export const SPAN_ROWS: RowLayout<Span> = {
  width: 5,
  entryAt: (numbers, at) => ({
    from: numbers[at + FROM] as number,
    to: numbers[at + TO] as number,
    min: numbers[at + MIN] as number,
    max: numbers[at + MAX] as number,
    last: numbers[at + LAST] as number,
  }),
};

/** A value that climbs or falls ends on one of its bounds, which then need not be stored twice. */
const [AT_MIN, AT_MAX, BETWEEN, ENDINGS] = [0, 1, 2, 3];

export const SPANS: TrackCodec<Span> = {
  write(out, { from, to, min, max, last }, before) {
    const high = Object.is(last, max) ? AT_MAX : BETWEEN;
    const ending = Object.is(last, min) ? AT_MIN : high;
    out.varint(from - (before?.to ?? 0));
    out.varint((to - from) * ENDINGS + ending);
    writeFloat32(out, min, before?.min);
    writeFloat32(out, max, min);
    if (ending === BETWEEN) writeFloat32(out, last, max);
  },
  read(input, before) {
    const from = input.varint() + (before?.to ?? 0);
    const code = input.varint();
    const min = readFloat32(input, before?.min);
    const max = readFloat32(input, min);
    const bound = code % ENDINGS === AT_MIN ? min : max;
    const last = code % ENDINGS === BETWEEN ? readFloat32(input, max) : bound;
    return { from, to: from + Math.floor(code / ENDINGS), min, max, last };
  },
};
