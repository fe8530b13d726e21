import {
  type Draft,
  isIndoors,
  LANDBLOCK_SIZE,
  landblockOf,
  length,
  NO_CELL,
  type Place,
  subtract,
  worldPoint,
} from "@dreamscope/core";
import { cached, type GameData, type Versions } from "@dreamscope/game-data";
import { cellHolds } from "./containment";
import { buildLandblock, indexDumps, type Landblock } from "./landblock";
import {
  distanceToBounds,
  type Geometry,
  pointInLandblock,
  type RoundObstacle,
  type Scene,
  type Solid,
  solidsOf,
} from "./scene";
import { type EntityShape, entityShape } from "./shape";

/** The geometry about a recording. Those who ask need not know whether a dump or the game's data answers. */
export interface WorldGeometry {
  /** Every dump of the recording, wherever it lies. */
  readonly dumps: Scene;
  /** Of the game's data files; undefined when there are only dumps. */
  readonly versions: Versions | undefined;
  /** All of the landblock `0xXXYY`. It is empty where nothing is known. */
  landblock(id: number): Promise<Landblock>;
  /**
   * The solids within `reach` metres, over landblocks' edges too. Terrain is left out for an indoor place. A
   * place with no cell is taken to be in the landblock of the first cell dump.
   */
  near(place: Place, reach: number): Promise<Scene>;
  /** Undefined when the identity has no setup, or the game's data does not hold it. */
  shapeOf(identity: Pick<Draft<"identity">, "setup" | "scale">): Promise<EntityShape | undefined>;
}

/** Some 100 MB: a large dungeon, or a few dozen landblocks of a town. */
const CACHED_POLYGONS = 100_000;
const LAST_LANDBLOCK = 254;
/** How far an object that stands in one landblock is taken to reach into the next. */
const OVERHANG = 24;

/** Its own, then the nearest first. An indoor place has only its own: a dungeon's coordinates run past the landblock's edges. */
export function landblocksAround(place: Place, reach: number): number[] {
  const own = landblockOf(place.cell);
  if (isIndoors(place.cell)) return [own];
  const { x, y } = worldPoint(place);
  const span = (metres: number): number[] => {
    const first = Math.max(0, Math.floor((metres - reach) / LANDBLOCK_SIZE));
    const last = Math.min(LAST_LANDBLOCK, Math.floor((metres + reach) / LANDBLOCK_SIZE));
    return Array.from({ length: last - first + 1 }, (_, index) => first + index);
  };
  const away = (id: number): number =>
    Math.hypot(((id >>> 8) + 0.5) * LANDBLOCK_SIZE - x, ((id & 0xff) + 0.5) * LANDBLOCK_SIZE - y);
  const around = span(x).flatMap((column) => span(y).map((row) => (column << 8) | row));
  return [...new Set([own, ...around.sort((a, b) => away(a) - away(b))])];
}

function isRoundNear(
  { owner, centre, radius, height = 0 }: RoundObstacle,
  place: Place,
  reach: number,
): boolean {
  return length(subtract(pointInLandblock(owner.cell, place), centre)) <= reach + radius + height;
}

const polygonCount = (landblock: Landblock): number =>
  solidsOf(landblock).reduce((sum, { surfaces, portals }) => sum + surfaces.length + portals.length, 100);

export function createWorldGeometry(geometry: readonly Geometry[], gameData?: GameData): WorldGeometry {
  const dumps = indexDumps(geometry);
  const landblock = cached(CACHED_POLYGONS, polygonCount, async (id) =>
    buildLandblock(id, dumps, await gameData?.landblock(id)),
  );

  async function near(given: Place, reach: number): Promise<Scene> {
    const place = { ...given, cell: given.cell || (dumps.scene.cells[0]?.cell ?? NO_CELL) };
    const ids = place.cell === NO_CELL ? [] : landblocksAround(place, reach + OVERHANG);
    const loaded = (await Promise.all(ids.map(landblock))).filter(
      ({ id, isDungeon }) => !isDungeon || id === landblockOf(place.cell),
    );
    const within = (solids: readonly Solid[]): Solid[] =>
      solids.filter((solid) => distanceToBounds(solid, place) <= reach);
    const withNoLandblock = dumps.scene.objects.filter(({ cell }) => cell === NO_CELL);
    const ground = isIndoors(given.cell) ? [] : loaded.flatMap(({ terrain }) => terrain);
    return {
      cells: within(loaded.flatMap(({ cells }) => cells)),
      objects: within([...withNoLandblock, ...loaded.flatMap(({ objects }) => objects)]),
      // However far above or below it the place is, the ground is what it is measured against.
      terrain: ground.filter(
        (solid) => distanceToBounds(solid, { ...place, z: solid.bounds?.min.z ?? 0 }) <= reach,
      ),
      roundObstacles: loaded.flatMap((each) =>
        each.roundObstacles.filter((round) => isRoundNear(round, place, reach)),
      ),
      unplaced: dumps.scene.unplaced.filter((dump) =>
        loaded.every(({ unplaced }) => unplaced.includes(dump)),
      ),
    };
  }

  return {
    dumps: dumps.scene,
    versions: gameData?.versions,
    landblock,
    near,
    async shapeOf({ setup, scale }) {
      return gameData && setup ? entityShape(await gameData.objects([setup]), setup, scale) : undefined;
    },
  };
}

/** How far past the sphere a probe looks for the game's geometry. */
export const PROBE_REACH = 2;

/** What a probe is run against: every dump, and what the game's data has about the sphere. */
export async function sceneToProbe(
  geometry: Pick<WorldGeometry, "dumps" | "near">,
  { centre, radius }: { readonly centre: Place; readonly radius: number },
): Promise<Scene> {
  const { dumps } = geometry;
  const near = await geometry.near(centre, radius + PROBE_REACH);
  const isInside = near.cells.some(
    (cell) => cell.source !== "link" && cellHolds(cell, pointInLandblock(cell.cell, centre)),
  );
  return {
    ...near,
    // Terrain runs over cellars, and does not apply indoors.
    terrain: isInside ? [] : near.terrain,
    cells: [...new Set([...dumps.cells, ...near.cells])],
    objects: [...new Set([...dumps.objects, ...near.objects])],
  };
}
