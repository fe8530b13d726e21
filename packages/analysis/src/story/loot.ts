// Loot is what the player asks for, and gets, from a container that it does not carry or from the ground.
import type { EventOf, Guid } from "@dreamscope/core";
import { type StoryEntry, secondsAt, type Telling } from "./entry";

/** What is taken from one place within this is told once. */
const SAME_HAUL_SECONDS = 60;
const ITEMS_NAMED = 3;

interface Haul {
  readonly entry: StoryEntry;
  /** 0 is the ground. */
  readonly source: Guid;
  readonly items: string[];
  last: number;
}

export function followLoot(telling: Telling): (event: EventOf<"inventory" | "move">) => void {
  const items = new Map<Guid, EventOf<"inventory">>();
  /** Where each item was when the player asked for it. */
  const asked = new Map<Guid, { readonly source: Guid; readonly name: string }>();
  let haul: Haul | undefined;

  function isCarried(guid: Guid | undefined): boolean {
    if (!guid) return false;
    const pack = items.get(guid);
    return guid === telling.player || (!!pack && pack.container === telling.player);
  }

  function ask({ guid, action, container, other }: EventOf<"move">): void {
    const item = items.get(guid);
    const source = item?.container;
    const destination = action === "merge" ? other && items.get(other)?.container : container;
    asked.delete(guid);
    if (!item || source === undefined || item.wielder || isCarried(source)) return;
    // A container that was never created may be one of the player's own packs.
    const isElsewhere = !source || telling.identityOf(source)?.name !== undefined;
    if (isElsewhere && (action === "wield" || isCarried(destination))) {
      asked.set(guid, { source, name: item.name ?? telling.nameOf(guid) });
    }
  }

  function take(event: EventOf<"move">): void {
    const taken = asked.get(event.guid);
    if (!taken) return;
    const { source, name } = taken;
    if (haul?.source !== source || secondsAt(event) - haul.last > SAME_HAUL_SECONDS) {
      haul = { entry: telling.begin(event, "loot", source || event.guid, ""), source, items: [], last: 0 };
    }
    const more = haul.items.push(name) - ITEMS_NAMED;
    const what = haul.items.slice(0, ITEMS_NAMED).join(", ") + (more > 0 ? ` and ${more} more` : "");
    haul.last = secondsAt(event);
    haul.entry.until = event.frame;
    haul.entry.text = source ? `Took ${what} from ${telling.nameOf(source)}` : `Picked up ${what}`;
  }

  return (event) => {
    if (event.type === "inventory") {
      if (event.edge === "Cleared") items.clear();
      else if (event.edge === "Removed") items.delete(event.guid);
      else items.set(event.guid, event);
    } else if (event.stage === "requested") ask(event);
    else {
      if (event.stage === "confirmed") take(event);
      asked.delete(event.guid);
    }
  };
}
