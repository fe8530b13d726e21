import type { EventOf, Guid } from "@dreamscope/core";
import type { Run } from "../../worker/runs";
import { yieldToEventLoop } from "../../worker/scheduling";

export interface ItemEntry {
  readonly order: number;
  readonly event: EventOf<"inventory" | "move">;
  /** The item's delta before this one. */
  readonly prior?: EventOf<"inventory">;
}

/** The item's deltas, each clearing of the table that took it along, and each request that names it. */
async function itemHistory({ recording, signal }: Run, guid: Guid): Promise<ItemEntry[]> {
  const entries: ItemEntry[] = [];
  let prior: EventOf<"inventory"> | undefined;
  for await (const batch of recording.read(undefined, ["inventory", "move"])) {
    for (const event of batch) {
      if (event.type === "move" && (event.guid === guid || event.other === guid)) {
        entries.push({ order: entries.length, event });
      } else if (event.type === "inventory" && (event.guid === guid || (event.edge === "Cleared" && prior))) {
        entries.push({ order: entries.length, event, prior });
        prior = event.edge === "Cleared" || event.edge === "Removed" ? undefined : event;
      }
    }
    await yieldToEventLoop();
    signal.throwIfAborted();
  }
  return entries;
}

export const services = { itemHistory };
type OwnServices = typeof services;

declare module "../../worker/protocol" {
  interface Services extends OwnServices {}
}
