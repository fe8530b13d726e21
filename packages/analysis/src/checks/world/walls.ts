import { type CellId, isIndoors, landblockOf, type Place, type Vec3 } from "@dreamscope/core";
import { facesCrossed, isNear, type Landblock, type Solid, type Surface } from "@dreamscope/geometry";

const OUTDOORS = 0;

const objectsByCell = new WeakMap<Landblock, Map<number, Solid[]>>();

/** A dump does not say whether its object is furniture or a building's shell, so it counts only outdoors. */
function objectsIn(landblock: Landblock, cell: number): readonly Solid[] {
  let index = objectsByCell.get(landblock);
  if (!index) {
    index = new Map();
    for (const solid of landblock.objects) {
      const key = solid.instance !== undefined && isIndoors(solid.cell) ? solid.cell : OUTDOORS;
      index.set(key, [...(index.get(key) ?? []), solid]);
    }
    objectsByCell.set(landblock, index);
  }
  return index.get(cell) ?? [];
}

/** What stops a body in the cell. Indoors that is the room and its furniture, and never the building's shell. */
export function solidsAbout(landblock: Landblock, cell: CellId): readonly Solid[] {
  if (landblockOf(cell) !== landblock.id) return [];
  if (!isIndoors(cell)) return objectsIn(landblock, OUTDOORS);
  const room = landblock.cellsById.get(cell);
  return room ? [room, ...objectsIn(landblock, cell)] : [];
}

/** The first wall on the straight line between two points, which are local to the landblock. */
export function wallBetween(
  landblock: Landblock,
  places: readonly [Place, Place],
  from: Vec3,
  to: Vec3,
): Surface | undefined {
  const [first, second] = places;
  const sameSolids = first.cell === second.cell || (!isIndoors(first.cell) && !isIndoors(second.cell));
  const solids = sameSolids
    ? solidsAbout(landblock, second.cell)
    : [...solidsAbout(landblock, first.cell), ...solidsAbout(landblock, second.cell)];
  const walls = solids
    .filter((solid) => isNear(solid, from, to, 0))
    .flatMap(({ surfaces }) => surfaces.filter((surface) => surface.class === "wall"));
  return facesCrossed(walls, from, to)[0];
}
