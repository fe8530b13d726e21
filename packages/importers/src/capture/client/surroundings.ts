// What the player has loaded: the three by three landblocks about it, or a dungeon alone. Within a dungeon the
// client loads only the cells that its own can see. That list is in the game's data, so here all of it counts.
import { type CellId, isIndoors, LANDBLOCK_SIZE, landblockOf, type Place } from "@dreamscope/core";

export interface Surroundings {
  readonly landblock: number;
  readonly isDungeon: boolean;
}

const isWithinLandblock = (metres: number): boolean => metres >= 0 && metres <= LANDBLOCK_SIZE;

/** In landblocks, along whichever axis is further. */
const apart = (a: number, b: number): number =>
  Math.max(Math.abs((a >> 8) - (b >> 8)), Math.abs((a & 0xff) - (b & 0xff)));

/** Gives `before` itself if nothing has changed. A dungeon shows by coordinates that no building has. */
export function surroundingsAt({ cell, x, y }: Place, before: Surroundings | undefined): Surroundings {
  const landblock = landblockOf(cell);
  const stays = landblock === before?.landblock;
  const isDungeon =
    isIndoors(cell) && ((stays && before.isDungeon) || !isWithinLandblock(x) || !isWithinLandblock(y));
  return stays && isDungeon === before.isDungeon ? before : { landblock, isDungeon };
}

export const includes = ({ landblock, isDungeon }: Surroundings, cell: CellId): boolean =>
  apart(landblock, landblockOf(cell)) <= (isDungeon ? 0 : 1);

export const overlap = (a: Surroundings, b: Surroundings): boolean =>
  apart(a.landblock, b.landblock) <= Number(!a.isDungeon) + Number(!b.isDungeon);
