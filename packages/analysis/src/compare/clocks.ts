import { type Frame, type Manifest, toFrame } from "@dreamscope/core";
import type { Recording } from "@dreamscope/recording";
import type { Alignment } from "./pairing";

/** The offset in frames, unless the runs go by time and are not cut into frames alike. */
export function frameOffset(a: Recording, b: Recording, { mode, offset }: Alignment): number | undefined {
  if (mode !== "time") return offset;
  const rate = a.manifest.frameRate;
  return rate !== null && rate === b.manifest.frameRate ? Math.round(offset * rate) : undefined;
}

export const CAPTURE_CLOCK = "by the capture's clock";

/** Undefined unless both say when they began, or both come from the same files. */
export function byCaptureClock(
  { manifest: a }: Recording,
  { manifest: b }: Recording,
): Alignment | undefined {
  const basis = CAPTURE_CLOCK;
  if (a.startTime !== undefined && b.startTime !== undefined) {
    // A capture's clock counts microseconds, and a difference of two such times is rounded far below that.
    return { mode: "time", offset: Number((a.startTime - b.startTime).toFixed(6)), basis };
  }
  const filesOf = ({ sources }: Manifest): string => sources.map(({ sha256 }) => sha256).join();
  return a.sources.length > 0 && filesOf(a) === filesOf(b) ? { mode: "time", offset: 0, basis } : undefined;
}

export const reversed = (alignment: Alignment): Alignment => ({ ...alignment, offset: 0 - alignment.offset });

/** The frame of `to` at a frame of `from`: -1 or less before its start, `to.frames` or more after its end. */
export async function frameAcross(
  from: Recording,
  to: Recording,
  alignment: Alignment,
  frame: number,
): Promise<Frame> {
  const offset = frameOffset(from, to, alignment);
  if (offset !== undefined) return toFrame(frame + offset);
  const seconds = ((await from.timeAt(toFrame(frame))) ?? 0) + alignment.offset;
  const end = (await to.timeAt(toFrame(Math.max(to.frames - 1, 0)))) ?? 0;
  if (seconds < 0 || seconds > end + CLOCK_SLACK) return toFrame(seconds < 0 ? -1 : to.frames);
  return (await to.frameAt(seconds + CLOCK_SLACK)) ?? toFrame(-1);
}

/** Seconds. Two sums that stand for one instant differ by far less than this. */
const CLOCK_SLACK = 1e-6;

export function describeAlignment({ mode, offset, basis }: Alignment): string {
  const size = Math.abs(offset);
  const amount = mode === "time" ? `${size} s` : `${size} frame${size === 1 ? "" : "s"}`;
  const shift =
    offset === 0
      ? "with no shift"
      : `with the same moment ${amount} ${offset > 0 ? "later" : "earlier"} in B`;
  return `Aligned ${basis}, ${shift}.`;
}
