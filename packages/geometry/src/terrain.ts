// A landblock's ground: 8 by 8 cells of 24 m, each cut into two triangles along a diagonal that a hash picks.
import { CELL_SIZE, type CellId, landblockOf, type Plane, toCellId, type Vec3, vec } from "@dreamscope/core";
import type { TerrainRecord } from "@dreamscope/game-data";
import { planeThrough } from "./polygon";
import { type Solid, type Surface, solidOf } from "./scene";
import { dropOnPlane } from "./sphere";
import { IDENTITY } from "./transform";

export interface Ground {
  readonly cell: CellId;
  readonly z: number;
  readonly plane: Plane;
  readonly triangle: Surface;
  /** How far a body sinks below the triangle, along its normal. */
  readonly waterDepth: number;
}

const SIDE = 8;
const WATER_TYPES = { first: 16, last: 20 };
const WaterDepth = { AllWet: 0.9, NearWet: 0.45, NearDry: 0.1 } as const;

/** `x` and `y` count cells from the world's south-west corner. Every term is exact in a double. */
export const isCutSouthWestToNorthEast = (x: number, y: number): boolean =>
  (x * y * 0x0ccac033 - x * 0x421be3bd + y * 0x6c1ac587 - 0x519b8f25) >>> 31 === 1;

const cornerOf = (cell: CellId): { i: number; j: number } => {
  const index = (cell & 0xffff) - 1;
  return { i: Math.floor(index / SIDE), j: index % SIDE };
};

function isCellCutNorthEast(cell: CellId): boolean {
  const { i, j } = cornerOf(cell);
  const landblock = landblockOf(cell);
  return isCutSouthWestToNorthEast(SIDE * (landblock >>> 8) + i, SIDE * (landblock & 0xff) + j);
}

/** The point's place in the cell, each from 0 to 1. */
function withinCell(cell: CellId, { x, y }: Vec3): { u: number; v: number } {
  const { i, j } = cornerOf(cell);
  return { u: x / CELL_SIZE - i, v: y / CELL_SIZE - j };
}

/** The 64 outdoor cells, in the order of their ids. */
export function terrainSolids(
  landblock: number,
  { words, heightIndices }: TerrainRecord,
  heightTable: readonly number[],
): Solid[] {
  return Array.from({ length: SIDE * SIDE }, (_, index) => {
    const cell = toCellId(landblock * 0x10000 + index + 1);
    const { i, j } = cornerOf(cell);
    const corner = (east: number, north: number) => {
      const at = (SIDE + 1) * (i + east) + j + north;
      const type = ((words[at] ?? 0) >> 2) & 0x1f;
      const height = heightTable[heightIndices[at] ?? 0] ?? Number.NaN;
      return {
        point: vec(CELL_SIZE * (i + east), CELL_SIZE * (j + north), height),
        wet: type >= WATER_TYPES.first && type <= WATER_TYPES.last,
      };
    };
    const [sw, se, ne, nw] = [corner(0, 0), corner(1, 0), corner(1, 1), corner(0, 1)];
    // biome-ignore format: a cut to a line
    const triangles = isCellCutNorthEast(cell)
      ? [[sw, se, ne], [sw, ne, nw]]
      : [[sw, se, nw], [ne, nw, se]];
    const polygons = triangles.map((corners, id) => {
      const vertices = corners.map(({ point }) => point);
      return { id, plane: planeThrough(vertices), vertices };
    });
    const solid = solidOf({ kind: "terrain", id: cell, cell }, "game-data", polygons, IDENTITY, IDENTITY);
    return { ...solid, wetCorners: [sw, se, ne, nw].map(({ wet }) => wet) };
  });
}

function triangleAt({ cell, surfaces }: Solid, point: Vec3): Surface | undefined {
  const { u, v } = withinCell(cell, point);
  const id = (isCellCutNorthEast(cell) ? u > v : u + v <= 1) ? 0 : 1;
  return surfaces.find((surface) => surface.id === id);
}

/** Undefined for a point that is not over this outdoor cell. */
export function triangleUnder(solid: Solid, point: Vec3): Surface | undefined {
  const { u, v } = withinCell(solid.cell, point);
  return u >= 0 && u < 1 && v >= 0 && v < 1 ? triangleAt(solid, point) : undefined;
}

export function isNearestCornerWet({ cell, wetCorners = [] }: Solid, point: Vec3): boolean {
  const { u, v } = withinCell(cell, point);
  return wetCorners[v < 0.5 ? (u < 0.5 ? 0 : 1) : u < 0.5 ? 3 : 2] ?? false;
}

export function waterDepthAt(solid: Solid, point: Vec3): number {
  if (!solid.wetCorners?.includes(true)) return 0;
  if (!solid.wetCorners.includes(false)) return WaterDepth.AllWet;
  return isNearestCornerWet(solid, point) ? WaterDepth.NearWet : WaterDepth.NearDry;
}

/** The low half of the outdoor cell nearest to a landblock-local point. */
export function outdoorCellIndex({ x, y }: Vec3): number {
  const along = (metres: number): number =>
    Math.max(0, Math.min(SIDE - 1, Math.floor(metres / CELL_SIZE) || 0));
  return SIDE * along(x) + along(y) + 1;
}

/** `terrain` is one landblock's. Undefined for a point beyond its edges. */
export function groundUnder(terrain: readonly Solid[], point: Vec3): Ground | undefined {
  const isWithin = (metres: number): boolean => metres >= 0 && metres <= SIDE * CELL_SIZE;
  const index = isWithin(point.x) && isWithin(point.y) ? outdoorCellIndex(point) : 0;
  const solid = terrain.find(({ cell }) => (cell & 0xffff) === index);
  const triangle = solid && triangleAt(solid, point);
  const z = triangle && dropOnPlane(triangle.plane, { ...point, z: 0 })?.z;
  if (!solid || !triangle || z === undefined) return undefined;
  return { cell: solid.cell, z, plane: triangle.plane, triangle, waterDepth: waterDepthAt(solid, point) };
}
