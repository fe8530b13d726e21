import { formatId, type Guid, type Manifest, toGuid } from "@dreamscope/core";
import type { Studio } from "../../model/studio";
import { importAgain, isCapture } from "../opening";

export interface Player {
  readonly guid: Guid;
  readonly label: string;
}

/** The clients of a capture. A log that is joined to it settles whose session it is. */
export const playersOf = ({ players = [], sources, join }: Manifest): Player[] =>
  sources.some(isCapture) && !join
    ? players.map(({ guid, name }) => ({
        guid: toGuid(guid),
        label: [name, formatId(guid)].filter(Boolean).join(" "),
      }))
    : [];

export function followedPlayerOf({ options, players }: Manifest): Guid | undefined {
  const guid = options.player ?? players?.[0]?.guid;
  return guid === undefined ? undefined : toGuid(guid);
}

/** Every client of a capture has the same frames, so the playhead stays where it is. */
export async function followPlayer(studio: Studio, { guid, label }: Player): Promise<void> {
  const recording = await importAgain(
    studio,
    { player: guid },
    { entity: guid, item: undefined, event: undefined },
  );
  if (recording) studio.notices.notify(`This is now the session of ${label}.`);
}
