import type { EventOf, Frame, Guid, WorldEvent } from "@dreamscope/core";
import type { IndexedEvent } from "../../worker/indexed-events";
import type { Run } from "../../worker/runs";
import { yieldToEventLoop } from "../../worker/scheduling";

export interface ItemEntry extends IndexedEvent<EventOf<"inventory" | "move">> {
  /** The item's delta before this one. */
  readonly prior?: EventOf<"inventory">;
}

async function* itemEvents({ recording, signal }: Run): AsyncIterable<readonly ItemEntry["event"][]> {
  for await (const batch of recording.read(undefined, ["inventory", "move"])) {
    yield batch.filter((event) => event.type === "inventory" || event.type === "move");
    await yieldToEventLoop();
    signal.throwIfAborted();
  }
}

const isAbout = (event: WorldEvent, guid: Guid): event is ItemEntry["event"] =>
  (event.type === "move" && (event.guid === guid || event.other === guid)) ||
  (event.type === "inventory" && (event.guid === guid || event.edge === "Cleared"));

/** The item's deltas, each clearing of the table that took it along, and each request that names it. */
async function itemHistory(run: Run, guid: Guid): Promise<ItemEntry[]> {
  // The search skips chunks, so it cannot count a frame's events. It finds the frames, which are then read whole.
  const frames = new Set<Frame>();
  for await (const batch of itemEvents(run))
    for (const event of batch) if (isAbout(event, guid)) frames.add(event.frame);
  const entries: ItemEntry[] = [];
  let prior: EventOf<"inventory"> | undefined;
  for (const frame of frames) {
    for (const [index, event] of (await run.recording.eventsAt(frame)).entries()) {
      if (!isAbout(event, guid)) continue;
      if (event.type === "move") entries.push({ event, index });
      else if (event.edge !== "Cleared" || prior) {
        entries.push({ event, index, prior });
        prior = event.edge === "Cleared" || event.edge === "Removed" ? undefined : event;
      }
    }
    await yieldToEventLoop();
  }
  return entries;
}

/** Every object that the table ever held, with the last name that it had. */
async function itemNames(run: Run): Promise<{ guid: Guid; name?: string }[]> {
  const names = new Map<Guid, string | undefined>();
  for await (const batch of itemEvents(run)) {
    for (const event of batch)
      if (event.type === "inventory" && event.guid)
        names.set(event.guid, event.name ?? names.get(event.guid));
  }
  return [...names].map(([guid, name]) => ({ guid, name }));
}

export const services = { itemHistory, itemNames };
type OwnServices = typeof services;

declare module "../../worker/protocol" {
  interface Services extends OwnServices {}
}
