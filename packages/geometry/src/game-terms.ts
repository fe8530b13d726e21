// Places as players and server admins write them. None of this needs the game's data.
import {
  CELL_SIZE,
  FACING_NORTH,
  formatId,
  isFiniteVec,
  isIndoors,
  isValidCell,
  type Place,
  type Rotation,
  worldPoint,
} from "@dreamscope/core";
import { fixed } from "./wording";

/** The outdoor cell, counted from the world's west or south edge, at which the map reads 0.0. */
const MIDDLE_CELL = 1019;

const isRealPlace = (place: Place): boolean => isValidCell(place.cell) && isFiniteVec(place);

/**
 * Such as `42.1N, 33.6E`. The game counts a tenth for each outdoor cell. A dungeon is not where
 * its landblock is on the map, so an indoor place has none unless it is known to be `inBuilding`.
 */
export function formatMapCoordinates(place: Place, inBuilding = false): string | undefined {
  if (!isRealPlace(place) || (isIndoors(place.cell) && !inBuilding)) return undefined;
  const { x, y } = worldPoint(place);
  const figure = (metres: number, positive: string, negative: string): string => {
    const tenths = Math.floor(metres / CELL_SIZE) - MIDDLE_CELL;
    return `${fixed(Math.abs(tenths) / 10, 1)}${tenths < 0 ? negative : positive}`;
  };
  return `${figure(y, "N", "S")}, ${figure(x, "E", "W")}`;
}

/** The command that takes an admin there. Undefined for a place whose cell is unknown. */
export function formatTeleloc(place: Place, rotation: Rotation = FACING_NORTH): string | undefined {
  if (!isRealPlace(place)) return undefined;
  const numbers = (...values: number[]): string => values.map((value) => fixed(value, 6)).join(" ");
  const { w, x, y, z } = rotation;
  return `@teleloc ${formatId(place.cell)} [${numbers(place.x, place.y, place.z)}] ${numbers(w, x, y, z)}`;
}
