// The cell file's records, which say where things stand.
import { type CellId, toCellId } from "@dreamscope/core";
import { type PlacedObject, POSE_BYTES, type Pose, type RecordReader } from "./reader";

/** Vertex (i, j), each from 0 to 8, is element 9i + j. */
export interface TerrainRecord {
  readonly hasInfo: boolean;
  /** Bits 0-1 are the road, 2-6 the terrain type and 11-15 the scenery set. */
  readonly words: readonly number[];
  /** Into the region's height table. */
  readonly heightIndices: readonly number[];
}

export interface BuildingPortal {
  readonly flags: number;
  /** Cells are given by their low half. */
  readonly otherCell: number;
  readonly otherPortal: number;
  readonly visible: readonly number[];
}

/** The outer shell. Its rooms are indoor cells. */
export interface Building extends PlacedObject {
  readonly portals: readonly BuildingPortal[];
}

export interface LandblockInfo {
  readonly cellCount: number;
  readonly objects: readonly PlacedObject[];
  readonly buildings: readonly Building[];
  /** Outdoor cells that a house keeps strangers out of. */
  readonly restrictions: readonly { readonly cell: number; readonly guid: number }[];
}

export interface CellPortal {
  readonly flags: number;
  /** One of the structure's drawing polygons. */
  readonly polygon: number;
  /** A low half, or `OUTDOORS`. */
  readonly otherCell: number;
  readonly otherPortal: number;
}

export interface IndoorCell {
  readonly id: CellId;
  readonly flags: number;
  readonly environment: number;
  readonly structure: number;
  readonly pose: Pose;
  readonly portals: readonly CellPortal[];
  readonly visibleCells: readonly number[];
  /** Their poses are landblock-local, and not in the cell's frame. */
  readonly objects: readonly PlacedObject[];
  /** The GUID of the house that limits access, or 0. */
  readonly restriction: number;
}

export const OUTDOORS = 0xffff;
const VERTICES = 81;
const FIRST_ENVIRONMENT = 0x0d000000;
const HAS_RESTRICTIONS = 1;
const CellFlag = { HasObjects: 2, HasRestriction: 8 } as const;

const readObjects = (reader: RecordReader): PlacedObject[] =>
  reader.items(reader.u32(), "objects", 4 + POSE_BYTES, () => reader.placedObject());

const readCellList = (reader: RecordReader, count: number): number[] =>
  reader.items(count, "visible cells", 2, () => reader.u16());

export function readTerrain(reader: RecordReader): TerrainRecord {
  reader.expectOwnId();
  const hasInfo = reader.u32() !== 0;
  const words = reader.items(VERTICES, "terrain words", 2, () => reader.u16());
  const heightIndices = reader.items(VERTICES, "heights", 1, () => reader.u8());
  reader.align();
  reader.expectEnd();
  return { hasInfo, words, heightIndices };
}

function readBuilding(reader: RecordReader): Building {
  const placed = reader.placedObject();
  reader.skip(4);
  const portals = reader.items(reader.u32(), "portals", 8, () => {
    const [flags, otherCell, otherPortal] = [reader.u16(), reader.u16(), reader.u16()];
    const visible = readCellList(reader, reader.u16());
    reader.align();
    return { flags, otherCell, otherPortal, visible };
  });
  return { ...placed, portals };
}

export function readLandblockInfo(reader: RecordReader): LandblockInfo {
  reader.expectOwnId();
  const cellCount = reader.u32();
  const objects = readObjects(reader);
  const [buildingCount, flags] = [reader.u16(), reader.u16()];
  const buildings = reader.items(buildingCount, "buildings", 12 + POSE_BYTES, () => readBuilding(reader));
  const restrictionCount = flags & HAS_RESTRICTIONS ? reader.u32() & 0xffff : 0;
  const restrictions = reader.items(restrictionCount, "access limits", 8, () => ({
    cell: reader.u32(),
    guid: reader.u32(),
  }));
  reader.expectEnd();
  return { cellCount, objects, buildings, restrictions };
}

export function readIndoorCell(reader: RecordReader): IndoorCell {
  reader.expectOwnId();
  const flags = reader.u32();
  reader.skip(4);
  const [textures, portalCount, visibleCount] = [reader.u8(), reader.u8(), reader.u16()];
  reader.skipItems(textures, "textures", 2);
  const [environment, structure, pose] = [FIRST_ENVIRONMENT + reader.u16(), reader.u16(), reader.pose()];
  const portals = reader.items(portalCount, "portals", 8, () => ({
    flags: reader.u16(),
    polygon: reader.u16(),
    otherCell: reader.u16(),
    otherPortal: reader.u16(),
  }));
  const visibleCells = readCellList(reader, visibleCount);
  const objects = flags & CellFlag.HasObjects ? readObjects(reader) : [];
  const restriction = flags & CellFlag.HasRestriction ? reader.u32() : 0;
  reader.expectEnd();
  const id = toCellId(reader.id);
  return { id, flags, environment, structure, pose, portals, visibleCells, objects, restriction };
}
