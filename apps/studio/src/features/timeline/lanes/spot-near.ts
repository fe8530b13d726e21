import type { Spot } from "./spots";
import { isRare, type Tick, ticksIn } from "./ticks";

const REACH_PIXELS = 5;

/** The tick that a click on the spot goes to: a rare one, if there is any. */
export function mainTickOf({ bits }: Spot): Tick | undefined {
  const ticks = ticksIn(bits);
  return ticks.find(isRare) ?? ticks[0];
}

/** The spot within reach of the pointer; of several, a rare one. */
export function spotNear(spots: readonly Spot[], x: number): Spot | undefined {
  const cost = (spot: Spot): number =>
    Math.abs(spot.x - x) - (ticksIn(spot.bits).some(isRare) ? REACH_PIXELS : 0);
  return spots.filter((spot) => Math.abs(spot.x - x) <= REACH_PIXELS).sort((a, b) => cost(a) - cost(b))[0];
}
