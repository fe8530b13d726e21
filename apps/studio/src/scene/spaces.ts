// A dungeon borrows a landblock's number but lies nowhere on the map, so it is drawn alone. No recording says
// which landblocks are dungeons. They give themselves away: their cells reach outside the landblock's square,
// which a building's never do, and nothing in them is outdoors.
import { isIndoors, LANDBLOCK_SIZE, landblockOf, NO_CELL, type Place } from "@dreamscope/core";

/** The outdoors with its buildings; any other space is a dungeon's landblock. */
export const SURFACE = -1;

export type SpaceOf = (place: Place) => number;

const isOffSquare = ({ x, y }: Place): boolean => x < 0 || y < 0 || x > LANDBLOCK_SIZE || y > LANDBLOCK_SIZE;

/** Sorts places into spaces by the evidence of those given. */
export function spacesAmong(evidence: Iterable<{ readonly place: Place }>): SpaceOf {
  const isDungeon = new Map<number, boolean>();
  const met = new Set<number>();
  for (const { place } of evidence) {
    if (place.cell === NO_CELL) continue;
    const landblock = landblockOf(place.cell);
    met.add(landblock);
    if (!isIndoors(place.cell)) isDungeon.set(landblock, false);
    else if (isOffSquare(place) && !isDungeon.has(landblock)) isDungeon.set(landblock, true);
  }
  return (place) => {
    if (!isIndoors(place.cell)) return SURFACE;
    const landblock = landblockOf(place.cell);
    // A cellar's far wall may overhang the square, and stays with the rest of its building.
    return (isDungeon.get(landblock) ?? (!met.has(landblock) && isOffSquare(place))) ? landblock : SURFACE;
  };
}
