import { type Delta, guidOf } from "@dreamscope/core";
import type { View } from "@dreamscope/evidence";
import { selecting } from "../../model/view";
import type { IndexedEvent } from "../../worker/indexed-events";

export interface EventRow extends IndexedEvent {
  /** For a delta, the one before it about the same thing. */
  readonly prior?: Delta;
}

export const keyOfRow = ({ event, index }: EventRow): string => `${event.frame} ${index}`;

const ITEM_EVENTS: ReadonlySet<string> = new Set(["inventory", "move", "item", "listing"]);

/** The change that selects what the event is about. */
export function selectingSubject({ event }: EventRow): Partial<View> {
  const guid = guidOf(event);
  return guid ? selecting(ITEM_EVENTS.has(event.type) ? { item: guid } : { guid }) : {};
}
