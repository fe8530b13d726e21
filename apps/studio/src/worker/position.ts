import type { Frame } from "@dreamscope/core";

/** A place in a recording: a frame, after `event` of its events, or after all of them. */
export interface Position {
  readonly frame: Frame;
  readonly event?: number;
}

/** Negative if `a` is the earlier, zero if they are the same. A frame's end follows each of its events. */
export function comparePositions(a: Position, b: Position): number {
  const end = Number.MAX_SAFE_INTEGER;
  return a.frame - b.frame || (a.event ?? end) - (b.event ?? end);
}
