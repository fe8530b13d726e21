import { formatId, type Guid, isPlayerGuid, type WorldEvent } from "@dreamscope/core";
import type { Recording } from "@dreamscope/recording";

export type Rename = (text: string) => string;

/** Replaces each player's name wherever it stands as a word, in any letter case: in "Corpse of …" or a filter. */
export async function playerRenamer(
  recording: Pick<Recording, "directory">,
  events: readonly WorldEvent[] = [],
): Promise<Rename> {
  const named: { guid: Guid; name?: string; kind?: string }[] = [
    ...(await recording.directory()).entities,
    ...events.filter(
      (event) => event.type === "identity" || event.type === "inventory" || event.type === "lifetime",
    ),
  ];
  const aliases = new Map<string, string>();
  for (const { guid, name, kind } of named) {
    if (name && (kind === "player" || isPlayerGuid(guid)))
      aliases.set(name, `Player ${formatId(guid).slice(2)}`);
  }
  if (aliases.size === 0) return (text) => text;
  const longestFirst = [...aliases.keys()].sort((a, b) => b.length - a.length);
  const choices = longestFirst.map((name) => name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")).join("|");
  const pattern = new RegExp(`(?<![\\p{L}\\p{N}])(?:${choices})(?![\\p{L}\\p{N}])`, "giu");
  const folded = new Map([...aliases].map(([name, alias]) => [name.toLowerCase(), alias]));
  return (text) =>
    text.replace(pattern, (name) => aliases.get(name) ?? folded.get(name.toLowerCase()) ?? "Player");
}

export function renameIn(event: WorldEvent, rename: Rename): WorldEvent {
  switch (event.type) {
    case "identity":
    case "inventory":
    case "lifetime":
      return event.name === undefined ? event : { ...event, name: rename(event.name) };
    case "marker":
      return { ...event, label: rename(event.label) };
    case "message":
    case "log": {
      const fields = event.fields.map(({ key, value }) => ({
        key,
        value: typeof value === "string" ? rename(value) : value,
      }));
      return event.type === "log" ? { ...event, fields, text: rename(event.text) } : { ...event, fields };
    }
    default:
      return event;
  }
}
