import { FRAMES_PER_SECOND, type WorldEvent } from "@dreamscope/core";

/** Gives each of an input's events a time. One that has none counts frames from the last that had. */
export function trackClock(): (event: WorldEvent) => number {
  let [time, frame] = [0, 0];
  return (event) => {
    if (event.time !== undefined && Number.isFinite(event.time)) [time, frame] = [event.time, event.frame];
    return time + (event.frame - frame) / FRAMES_PER_SECOND;
  };
}
