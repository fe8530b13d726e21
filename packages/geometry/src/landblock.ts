// One landblock's collision world, from the game's data and a recording's dumps. A dump wins: it is what that
// client really held.
import { type CellId, type Draft, landblockOf, length, NO_CELL, subtract, toCellId } from "@dreamscope/core";
import { type IndoorCell, type LandblockRecords, OUTDOORS, type PlacedObject } from "@dreamscope/game-data";
import {
  buildScene,
  cellSolid,
  type Geometry,
  type Obstacles,
  type Owner,
  type RoundObstacle,
  type Scene,
  type Solid,
  solidOf,
} from "./scene";
import { obstacleShape, roundsOf, withPlanes } from "./shape";
import { outdoorCellIndex, terrainSolids } from "./terrain";
import { compose, invertRigid, matrixOf, transformPlane, transformPoint, translationOf } from "./transform";

/** Plain data, in landblock-local metres. `terrain` is empty, or holds all 64 cells in order. */
export interface Landblock extends Scene {
  /** `0xXXYY`. */
  readonly id: number;
  readonly cellsById: ReadonlyMap<CellId, Solid>;
  /** It has indoor cells, no buildings and level ground at height 0. Its terrain is left out. */
  readonly isDungeon: boolean;
  /** The game's data gave every indoor cell, so a point in none of them is not indoors. */
  readonly hasAllCells: boolean;
  /** Records that could not be read, each of which is missing here. */
  readonly problems: readonly string[];
}

export interface Dumps {
  readonly scene: Scene;
  readonly models: ReadonlyMap<number, Draft<"object">>;
}

interface Standing extends PlacedObject {
  readonly cell: CellId;
  readonly isBuilding?: boolean;
}

/** A placed dump this near to where the files put the same model is that very object. */
const SAME_OBJECT = 1;

export const indexDumps = (geometry: readonly Geometry[]): Dumps => ({
  scene: buildScene(geometry),
  models: new Map(geometry.flatMap((event) => (event.type === "object" ? [[event.object, event]] : []))),
});

function indoorSolid(cell: IndoorCell, { landblock, environments }: LandblockRecords): Solid[] {
  const structure = environments.get(cell.environment)?.get(cell.structure);
  if (!structure) return [];
  const transform = matrixOf(cell.pose);
  const solid = cellSolid(
    {
      cell: cell.id,
      transform,
      inverse: invertRigid(transform),
      polygons: withPlanes(structure.physicsPolygons),
      visiblePolygons: withPlanes(structure.drawingPolygons),
      portals: cell.portals.map(({ otherCell, polygon, flags }) => ({
        to: otherCell === OUTDOORS ? NO_CELL : toCellId(landblock * 0x10000 + otherCell),
        polygon,
        flags,
      })),
    },
    "game-data",
  );
  return [{ ...solid, volume: structure.volume.map((plane) => transformPlane(transform, plane)) }];
}

function standingObjects({ landblock, info, cells }: LandblockRecords): Standing[] {
  const outdoors = (object: PlacedObject): Standing => ({
    ...object,
    cell: toCellId(landblock * 0x10000 + outdoorCellIndex(object.pose.origin)),
  });
  return [
    ...(info?.buildings ?? []).map((building) => ({ ...outdoors(building), isBuilding: true })),
    ...(info?.objects ?? []).map(outdoors),
    ...cells.flatMap(({ id, objects }) => objects.map((object) => ({ ...object, cell: id }))),
  ];
}

function placeObjects(records: LandblockRecords, dumps: Dumps): Obstacles {
  const models = new Map(records.models);
  for (const [id, model] of records.models) {
    const dump = dumps.models.get(id);
    if (dump)
      models.set(id, { ...model, physicsPolygons: dump.polygons.map((each) => ({ sides: 0, ...each })) });
  }
  const counts = new Map<number, number>();
  const nextOwner = (id: number, cell: CellId): Owner => {
    const instance = (counts.get(id) ?? 0) + 1;
    counts.set(id, instance);
    return { kind: "object", id, cell, instance };
  };
  const objects: Solid[] = [];
  const roundObstacles: RoundObstacle[] = [];
  for (const { id, pose, cell, isBuilding } of standingObjects(records)) {
    const shape = obstacleShape({ models, setups: records.setups }, id);
    if (!shape) continue;
    const placement = matrixOf(pose);
    // Only a building's first part collides.
    const firstPart = records.setups.get(id)?.parts[0]?.model ?? id;
    for (const { model, transform, polygons } of shape.parts) {
      if (isBuilding && model !== firstPart) continue;
      const source = dumps.models.has(model) ? "dump" : "game-data";
      const solid = solidOf(nextOwner(model, cell), source, polygons, compose(transform, placement));
      objects.push(isBuilding ? { ...solid, isBuilding } : solid);
    }
    const rounds = roundsOf(shape);
    if (rounds.length === 0) continue;
    const owner = nextOwner(id, cell);
    for (const round of rounds)
      roundObstacles.push({ ...round, owner, centre: transformPoint(placement, round.centre) });
  }
  return { objects, roundObstacles };
}

const isSameObject = (a: Solid, b: Solid): boolean =>
  a.id === b.id && length(subtract(translationOf(a.transform), translationOf(b.transform))) <= SAME_OBJECT;

function isDungeon({ terrain, info, cells }: LandblockRecords): boolean {
  const isFlat = terrain?.heightIndices.every((index) => index === 0) ?? true;
  return cells.length > 0 && info?.buildings.length === 0 && isFlat;
}

/** With no records, it holds the dumps that lie in it. */
export function buildLandblock(id: number, dumps: Dumps, records?: LandblockRecords): Landblock {
  const isHere = ({ cell }: Solid): boolean => landblockOf(cell) === id;
  const fromFiles = records?.cells.flatMap((cell) => indoorSolid(cell, records)) ?? [];
  const cellsById = new Map(
    [...fromFiles, ...dumps.scene.cells.filter(isHere)].map((solid) => [solid.cell, solid]),
  );
  const dumped = dumps.scene.objects.filter(isHere);
  const placed = records ? placeObjects(records, dumps) : { objects: [], roundObstacles: [] };
  const dungeon = records !== undefined && isDungeon(records);
  return {
    id,
    cells: [...cellsById.values()].sort((a, b) => a.cell - b.cell),
    cellsById,
    objects: [
      ...dumped,
      ...placed.objects.filter((solid) => !dumped.some((dump) => isSameObject(dump, solid))),
    ],
    terrain: records?.terrain && !dungeon ? terrainSolids(id, records.terrain, records.heightTable) : [],
    roundObstacles: placed.roundObstacles,
    unplaced: dumps.scene.unplaced.filter(
      ({ object }) => !placed.objects.some((solid) => solid.id === object),
    ),
    isDungeon: dungeon,
    hasAllCells: records?.info?.cellCount === fromFiles.length,
    problems: records?.problems ?? [],
  };
}
