import type { WorldEvent } from "@dreamscope/core";
import type { Position } from "./position";

export interface IndexedEvent<Event extends WorldEvent = WorldEvent> {
  readonly event: Event;
  /** Its place among the events of its frame, from 0. */
  readonly index: number;
}

/** The position at which the event is the one applied last. */
export const positionAfter = ({ event, index }: IndexedEvent): Position => ({
  frame: event.frame,
  event: index + 1,
});

export const isApplied = ({ event, index }: IndexedEvent, position: Position): boolean =>
  event.frame < position.frame || (event.frame === position.frame && index < (position.event ?? Infinity));

/** Gives each event's index in its frame, when it is called with every event of some whole frames, in order. */
export function createIndexer(): (event: WorldEvent) => number {
  let [frame, index] = [-1, 0];
  return (event) => {
    index = event.frame === frame ? index + 1 : 0;
    frame = event.frame;
    return index;
  };
}
