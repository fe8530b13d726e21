import {
  formatId,
  isIndoors,
  landblockOf,
  type Place,
  playerOf,
  rotationOf,
  shownPlaceOf,
} from "@dreamscope/core";
import { formatMapCoordinates, formatTeleloc } from "@dreamscope/geometry";
import type { OpenRecording } from "../../model/recordings";
import { isServedRecording } from "../../model/served";
import type { Studio } from "../../model/studio";
import { KnownSpaces } from "../../scene/spaces";
import { copyText } from "../../ui/clipboard";

/** The map and the walked cells read all of a recording. A larger one than this is not downloaded for them unasked. */
const UNASKED_BYTES = 2_000_000;

export const isCheapToRead = ({ request: { origin }, bytes }: OpenRecording): boolean =>
  origin?.kind !== "url" || bytes <= UNASKED_BYTES || isServedRecording(origin.url);

/** A room is on the map only if it is in a building: the game's data says so, or someone stands outside it. */
function isInBuilding(studio: Studio, { cell }: Place): boolean {
  const isDungeon = studio.recordingState(KnownSpaces).isDungeon.get(landblockOf(cell));
  if (isDungeon !== undefined) return !isDungeon;
  return [...studio.moment$.value.world.entities.values()].some((entity) => {
    const other = shownPlaceOf(entity)?.cell;
    return other && !isIndoors(other) && landblockOf(other) === landblockOf(cell);
  });
}

/** Map coordinates or, for a room that is not on the map, its landblock. */
export function nameOfPlace(studio: Studio, place: Place): string | undefined {
  if (!isIndoors(place.cell)) return formatMapCoordinates(place);
  const isDungeon = studio.recordingState(KnownSpaces).isDungeon.get(landblockOf(place.cell));
  return (
    formatMapCoordinates(place, isInBuilding(studio, place)) ??
    `${isDungeon ? "Dungeon" : "Indoors"} ${formatId(landblockOf(place.cell), 4)}`
  );
}

export async function copyTeleloc(studio: Studio): Promise<void> {
  const [{ world }, { entity }] = [studio.moment$.value, studio.view$.value];
  const subject = [entity === undefined ? undefined : world.entities.get(entity), playerOf(world)].find(
    (each) => each && shownPlaceOf(each),
  );
  const place = subject && shownPlaceOf(subject);
  const command = place && formatTeleloc(place, rotationOf(subject));
  if (!command) return studio.notices.notify("Select something whose cell and position are known.");
  await copyText(command, command);
  studio.notices.notify(`Copied ${command}`);
}
