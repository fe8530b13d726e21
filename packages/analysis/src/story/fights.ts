// A fight is all the blows between the player and one opponent, until one of them dies or they stop.
import { type EventOf, type Guid, isPlayerGuid, NO_GUID } from "@dreamscope/core";
import { type StoryEntry, secondsAt, type Telling } from "./entry";

/** After this long without a blow, the next one begins another fight. */
const PAUSE_SECONDS = 30;

/** Blows that were under way at a death are told within this of it. */
const AFTERMATH_SECONDS = 5;

interface Fight {
  readonly entry: StoryEntry;
  readonly opponent: string;
  last: number;
  dealt: number;
  taken: number;
  outcome: string;
  isOver: boolean;
}

export interface Fights {
  add(event: EventOf<"combat">): void;
  /** The player left the world, or the place. */
  breakOff(): void;
}

function describe({ opponent, dealt, taken, outcome }: Fight): string {
  const damage = [dealt > 0 && `${dealt} damage dealt`, taken > 0 && `${taken} taken`]
    .filter(Boolean)
    .join(", ");
  return `Fight with ${opponent}: ${outcome}${damage && ` (${dealt > 0 ? damage : `${taken} damage taken`})`}`;
}

export function followFights(telling: Telling): Fights {
  /** The newest with each opponent. One that no GUID is known for stands under none. */
  const fights = new Map<Guid, Fight>();
  let lastDeath: StoryEntry | undefined;

  function recent(guid: Guid, event: EventOf<"combat">): Fight | undefined {
    const fight = fights.get(guid);
    return fight && secondsAt(event) - fight.last <= PAUSE_SECONDS ? fight : undefined;
  }

  function begin(guid: Guid, event: EventOf<"combat">): Fight {
    const unnamed = event.unheldName
      ? `${event.unheldName}, which the client does not hold`
      : "an opponent that cannot be told from its namesakes";
    const opponent = guid ? telling.nameOf(guid) : unnamed;
    const entry = telling.begin(event, "fight", guid || undefined, "");
    const fight = { entry, opponent, last: 0, dealt: 0, taken: 0, outcome: "neither died", isOver: false };
    fights.set(guid, fight);
    return fight;
  }

  function update(fight: Fight, event: EventOf<"combat">, outcome?: string): void {
    if (outcome) Object.assign(fight, { outcome, isOver: true });
    fight.last = secondsAt(event);
    fight.entry.until = event.frame;
    fight.entry.text = describe(fight);
  }

  function tellDeath(guid: Guid, event: EventOf<"combat">): void {
    const name = telling.nameOf(guid);
    const text =
      event.by && event.by !== guid ? `${name} was killed by ${telling.nameOf(event.by)}` : `${name} died`;
    // A later message may add the killer to a death that is told already.
    if (event.by && lastDeath?.guid === guid && !lastDeath.text.includes(" was killed by "))
      lastDeath.text = text;
    else lastDeath = telling.begin(event, "death", guid, text);
  }

  function death(guid: Guid, event: EventOf<"combat">): void {
    const fight = recent(guid, event);
    if (guid === telling.player) {
      for (const opponent of fights.keys()) {
        const lost = recent(opponent, event);
        if (lost && !lost.isOver) update(lost, event, "the player died");
      }
    } else if (fight && !fight.isOver) update(fight, event, "it died");
    if (fight || guid === telling.player || isPlayerGuid(guid)) tellDeath(guid, event);
  }

  return {
    add(event) {
      const { guid = NO_GUID, kind, damage = 0 } = event;
      if (kind === "missile") return;
      if (kind === "death") return death(guid, event);
      const found = recent(guid, event);
      const isAftermath =
        found?.isOver && guid !== NO_GUID && secondsAt(event) - found.last <= AFTERMATH_SECONDS;
      const fight = found && (!found.isOver || isAftermath) ? found : begin(guid, event);
      if (kind === "hit") fight.dealt += damage;
      if (kind === "hurt") fight.taken += damage;
      update(fight, event, kind === "kill" ? "the player killed it" : undefined);
    },
    breakOff: () => fights.clear(),
  };
}
