// A dungeon borrows a landblock's number but lies nowhere on the map, so it is drawn alone. The game's data says
// which landblocks are dungeons, and no recording does. Without it, a dungeon is a landblock whose cells reach
// outside its square, which a building's never do, and in which nothing is outdoors.
import { isIndoors, LANDBLOCK_SIZE, landblockOf, NO_CELL, type Place } from "@dreamscope/core";
import { FeatureState } from "../model/feature";

/** The outdoors with its buildings; any other space is a dungeon's landblock. */
export const SURFACE = -1;

export type SpaceOf = (place: Place) => number;

const isOffSquare = ({ x, y }: Place): boolean => x < 0 || y < 0 || x > LANDBLOCK_SIZE || y > LANDBLOCK_SIZE;

/** What the game's data has said of the landblocks that were read. */
export class KnownSpaces extends FeatureState {
  readonly isDungeon = new Map<number, boolean>();
}

/** For each landblock in evidence, whether it is a dungeon; undefined where nothing tells. */
function dungeonsAmong(evidence: Iterable<{ readonly place: Place }>): Map<number, boolean | undefined> {
  const isDungeon = new Map<number, boolean | undefined>();
  for (const { place } of evidence) {
    if (place.cell === NO_CELL) continue;
    const landblock = landblockOf(place.cell);
    if (isDungeon.get(landblock) === false) continue;
    if (!isIndoors(place.cell)) isDungeon.set(landblock, false);
    else if (isOffSquare(place)) isDungeon.set(landblock, true);
    else if (!isDungeon.has(landblock)) isDungeon.set(landblock, undefined);
  }
  return isDungeon;
}

/** Sorts places into spaces by what is `known`, or else by the evidence of those given. */
export function spacesAmong(
  evidence: readonly { readonly place: Place }[],
  known?: ReadonlyMap<number, boolean>,
): SpaceOf {
  let seen: Map<number, boolean | undefined> | undefined;
  return (place) => {
    if (!isIndoors(place.cell)) return SURFACE;
    seen ??= dungeonsAmong(evidence);
    const landblock = landblockOf(place.cell);
    // A cellar's far wall may overhang the square, and stays with the rest of its building.
    return (known?.get(landblock) ?? seen.get(landblock) ?? (!seen.has(landblock) && isOffSquare(place)))
      ? landblock
      : SURFACE;
  };
}
