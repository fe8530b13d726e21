// What happened in a session, in a few lines. It reads only events that are rare, so most chunks of a crowd or a
// scenario stay shut.
import { type EventOf, type EventType, formatId, type Guid, type WorldEvent } from "@dreamscope/core";
import type { Recording } from "@dreamscope/recording";
import type { StoryEntry, Telling } from "./entry";
import { followFights } from "./fights";
import { followLoot } from "./loot";
import { followTeleports } from "./teleports";

const TYPES: readonly EventType[] = [
  "marker",
  "player",
  "portal",
  "identity",
  "combat",
  "move",
  "inventory",
  "log",
];

/** In the order of their first frames. */
export async function readStory(recording: Pick<Recording, "read" | "directory">): Promise<StoryEntry[]> {
  const { entities, landmarks, types } = await recording.directory();
  if (landmarks.every(({ type }) => type === "generation") && !types.combat && !types.move) return [];
  /** An object may be created just after the first word of it, so its last name stands in until then. */
  const lastNames = new Map(entities.map(({ guid, name }) => [guid, name]));
  const identities = new Map<Guid, EventOf<"identity">>();
  const entries: StoryEntry[] = [];
  let player: Guid | undefined;
  let login: StoryEntry | undefined;

  const telling: Telling = {
    get player() {
      return player;
    },
    nameOf: (guid) => identities.get(guid)?.name ?? lastNames.get(guid) ?? formatId(guid),
    identityOf: (guid) => identities.get(guid),
    begin({ frame }, kind, guid, text) {
      const entry = { frame, until: frame, kind, guid: guid ?? null, text };
      entries.push(entry);
      return entry;
    },
  };
  const [fights, loot, teleports] = [followFights(telling), followLoot(telling), followTeleports(telling)];

  function nameLogin(): void {
    if (login && player) Object.assign(login, { guid: player, text: `${telling.nameOf(player)} logged in` });
  }

  function mark(marker: EventOf<"marker">): void {
    const { kind, label } = marker;
    if (kind === "login") {
      login = telling.begin(marker, kind, undefined, label);
      nameLogin();
    } else if (kind === "logout") {
      telling.begin(marker, kind, player, player ? `${telling.nameOf(player)} logged out` : label);
      login = undefined;
    } else if (kind === "disconnect") telling.begin(marker, kind, player, label);
    else if (kind === "note" || kind === "restart") telling.begin(marker, "note", undefined, label);
  }

  function add(event: WorldEvent): void {
    switch (event.type) {
      case "marker":
        mark(event);
        break;
      case "player":
        player = event.guid || undefined;
        fights.breakOff();
        // The player is named just after the login's marker.
        if (login?.guid === null || login?.frame === event.frame) nameLogin();
        break;
      case "identity":
        identities.set(event.guid, event);
        break;
      case "combat":
        fights.add(event);
        break;
      case "move":
      case "inventory":
        loot(event);
        break;
      case "portal":
      case "log":
        teleports.add(event);
        break;
    }
  }

  const wanted = TYPES.filter(
    (type) => (type !== "log" || types.portal) && (type !== "inventory" || types.move),
  );
  for await (const batch of recording.read(undefined, wanted)) for (const event of batch) add(event);
  await teleports.finish(recording);
  return entries;
}
