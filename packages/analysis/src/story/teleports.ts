// A portal event says only that the player left. Where to is in a position just after it, or in a client's log.
import {
  type CellId,
  type EventOf,
  FRAMES_PER_SECOND,
  formatId,
  isIndoors,
  type Place,
  toCellId,
} from "@dreamscope/core";
import { formatMapCoordinates } from "@dreamscope/geometry";
import type { Recording } from "@dreamscope/recording";
import type { StoryEntry, Telling } from "./entry";

/** The destination comes with the teleport or, across servers, a moment after. */
const DESTINATION_FRAMES = 10 * FRAMES_PER_SECOND;
/** OpenAC goes through portal space at a login too, and says which it is. */
const LOGGED_REVEAL = /^portal: reveal \d+ (\w+) to (0x[0-9A-F]{8})/i;

interface Teleport {
  readonly entry: StoryEntry;
  readonly loggedCell: CellId | undefined;
  hasLoaded: boolean;
}

export interface Teleports {
  add(event: EventOf<"portal" | "log">): void;
  /** Looks up the destinations, and words the entries. */
  finish(recording: Pick<Recording, "read">): Promise<void>;
}

async function destinationOf(
  recording: Pick<Recording, "read">,
  { frame, guid }: StoryEntry,
  before: number,
): Promise<Place | undefined> {
  const range = { from: frame, to: Math.max(frame, Math.min(frame + DESTINATION_FRAMES, before - 1)) };
  for await (const batch of recording.read(range, ["position"])) {
    for (const event of batch) {
      if (event.type !== "position" || event.guid !== guid || event.gate === "Rejected") continue;
      // With no stamps from before, as when a capture starts at the teleport, the first position is the one.
      if (event.teleportAdvanced || !event.stored) return event.place;
    }
  }
  return undefined;
}

function describe(place: Place | undefined, cell: CellId | undefined): string {
  if (cell === undefined) return "Teleport, to a place that is not recorded";
  const coordinates = place && formatMapCoordinates(place);
  if (coordinates) return `Teleport to ${coordinates} (cell ${formatId(cell)})`;
  return `Teleport to ${isIndoors(cell) ? "indoor " : ""}cell ${formatId(cell)}`;
}

export function followTeleports(telling: Telling): Teleports {
  const teleports: Teleport[] = [];
  let logged: { readonly frame: number; readonly isLogin: boolean; readonly cell: CellId } | undefined;

  return {
    add(event) {
      if (event.type === "log") {
        const [, kind, cell] =
          (event.known && event.tag === "portal" && LOGGED_REVEAL.exec(event.text)) || [];
        if (cell) logged = { frame: event.frame, isLogin: kind === "Login", cell: toCellId(Number(cell)) };
        return;
      }
      const newest = teleports.at(-1);
      const said = logged?.frame === event.frame ? logged : undefined;
      if (event.edge === "entered" && !said?.isLogin) {
        const entry = telling.begin(event, "teleport", event.guid ?? telling.player, "");
        teleports.push({ entry, loggedCell: said?.cell, hasLoaded: false });
      } else if (newest && !newest.hasLoaded) {
        newest.hasLoaded = true;
        newest.entry.until = event.frame;
      }
    },
    async finish(recording) {
      for (const [index, { entry, loggedCell }] of teleports.entries()) {
        const next = teleports[index + 1]?.entry.frame ?? Number.POSITIVE_INFINITY;
        const found = await destinationOf(recording, entry, next);
        const place = loggedCell === undefined || found?.cell === loggedCell ? found : undefined;
        if (place) entry.place = place;
        entry.text = describe(place, loggedCell ?? place?.cell);
      }
    },
  };
}
