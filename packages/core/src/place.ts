import { type CellId, NO_CELL, toCellId } from "./ids";
import { add, length, type Vec3, vec } from "./vector";

/** A point as the game holds it: float32 metres from the south-west corner of the cell's landblock. */
export interface Place extends Vec3 {
  readonly cell: CellId;
}

export const LANDBLOCK_SIZE = 192;
export const CELL_SIZE = 24;
const CELLS_PER_SIDE = LANDBLOCK_SIZE / CELL_SIZE;
const LAST_LANDBLOCK = 254;
const FIRST_INDOOR_INDEX = 0x100;
/** The game reads a coordinate this close to a landblock's edge as lying on it. */
const EDGE_TOLERANCE = 0.0002;

const columnOf = (cell: CellId): number => cell >>> 24;
const rowOf = (cell: CellId): number => (cell >>> 16) & 0xff;

export const landblockOf = (cell: CellId): number => cell >>> 16;
export const isIndoors = (cell: CellId): boolean => (cell & 0xffff) >= FIRST_INDOOR_INDEX;

export function isValidCell(cell: CellId): boolean {
  const index = cell & 0xffff;
  const outdoors = index >= 1 && index <= CELLS_PER_SIDE ** 2;
  const indoors = index >= FIRST_INDOOR_INDEX && index !== 0xfffe;
  return (outdoors || indoors) && columnOf(cell) <= LAST_LANDBLOCK && rowOf(cell) <= LAST_LANDBLOCK;
}

export const placeIn = (cell: CellId, point: Vec3): Place => ({
  cell,
  x: Math.fround(point.x),
  y: Math.fround(point.y),
  z: Math.fround(point.z),
});

export const landblockOrigin = (cell: CellId): Vec3 =>
  vec(columnOf(cell) * LANDBLOCK_SIZE, rowOf(cell) * LANDBLOCK_SIZE, 0);

/** Float64 metres from the world's south-west corner. */
export const worldPoint = (place: Place): Vec3 => add(landblockOrigin(place.cell), place);

/** A place with no cell comes from a log that names no landblock, and is taken to share the other's. */
export function offsetBetween(from: Place, to: Place): Vec3 {
  const block = from.cell === NO_CELL || to.cell === NO_CELL ? 0 : LANDBLOCK_SIZE;
  return vec(
    block * (columnOf(to.cell) - columnOf(from.cell)) + to.x - from.x,
    block * (rowOf(to.cell) - rowOf(from.cell)) + to.y - from.y,
    to.z - from.z,
  );
}

export const distanceBetween = (from: Place, to: Place): number => length(offsetBetween(from, to));

/** Finds the landblock and outdoor cell that really hold the point; undefined off the edge of the world. */
export function wrapOutdoors(place: Place): Place | undefined {
  const x = Math.abs(place.x) < EDGE_TOLERANCE ? 0 : place.x;
  const y = Math.abs(place.y) < EDGE_TOLERANCE ? 0 : place.y;
  const east = Math.floor(x / LANDBLOCK_SIZE);
  const north = Math.floor(y / LANDBLOCK_SIZE);
  const column = columnOf(place.cell) + east;
  const row = rowOf(place.cell) + north;
  const inWorld = column >= 0 && column <= LAST_LANDBLOCK && row >= 0 && row <= LAST_LANDBLOCK;
  if (!inWorld || !isValidCell(place.cell)) return undefined;
  const local = vec(x - east * LANDBLOCK_SIZE, y - north * LANDBLOCK_SIZE, place.z);
  const index = CELLS_PER_SIDE * Math.floor(local.x / CELL_SIZE) + Math.floor(local.y / CELL_SIZE) + 1;
  return placeIn(toCellId((column << 24) | (row << 16) | index), local);
}

/** Moves as the game does: outdoors the cell follows the point, indoors it stays pinned. */
export function movePlace(place: Place, step: Vec3): Place {
  const moved = placeIn(place.cell, add(place, step));
  return isIndoors(place.cell) || place.cell === NO_CELL ? moved : (wrapOutdoors(moved) ?? place);
}
