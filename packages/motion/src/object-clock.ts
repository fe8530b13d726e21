import { EPSILON } from "./settings";

const LONGEST_TICK = 0.2;
const SHORTEST_TICK = 1 / 30;
/** After a longer stall the client drops the time, and does not catch up. */
const LONGEST_BACKLOG = 2;

/**
 * The ticks that the client's object clock runs for one drawn frame, and the time that it carries over.
 * Imports and scenarios tick once a frame instead, so that a frame of a recording is one step.
 */
export function advanceObjectClock(carry: number, frameSeconds: number): { ticks: number[]; carry: number } {
  let left = carry + frameSeconds;
  if (!(left > EPSILON && left <= LONGEST_BACKLOG)) return { ticks: [], carry: 0 };
  const ticks: number[] = [];
  for (; left > LONGEST_TICK; left -= LONGEST_TICK) ticks.push(LONGEST_TICK);
  return left > SHORTEST_TICK ? { ticks: [...ticks, left], carry: 0 } : { ticks, carry: left };
}
