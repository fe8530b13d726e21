import type { CellId } from "@dreamscope/core";
import {
  type Bounds,
  boundsOf,
  centroidOf,
  distanceToBounds,
  type Landblock,
  type Solid,
  translationOf,
} from "@dreamscope/geometry";

/** Rooms that lead into one another, and the shell about them. */
export interface Building {
  readonly cells: readonly CellId[];
  readonly bounds: Bounds;
  /** The height at which its shell stands; absent for rooms with no shell, such as a cave's. */
  readonly base?: number;
}

const cornersOf = ({ bounds }: Solid) => (bounds ? [bounds.min, bounds.max] : []);

export function buildingsOf({ cells, cellsById, objects }: Landblock): Building[] {
  const shells = objects.filter(({ isBuilding }) => isBuilding);
  const left = new Set(cells);
  const buildings: Building[] = [];
  for (const first of left) {
    const rooms = new Set([first]);
    for (const room of rooms) {
      left.delete(room);
      for (const { to } of room.portals) rooms.add(cellsById.get(to) ?? room);
    }
    const middles = [...rooms].map((room) => ({ ...centroidOf(cornersOf(room)), cell: room.cell }));
    const shell = shells.find((each) => middles.some((middle) => distanceToBounds(each, middle) === 0));
    const bounds = boundsOf([...rooms, ...(shell ? [shell] : [])].flatMap(cornersOf));
    const base = shell && translationOf(shell.transform).z;
    if (bounds) buildings.push({ cells: [...rooms].map(({ cell }) => cell), bounds, base });
  }
  return buildings;
}
