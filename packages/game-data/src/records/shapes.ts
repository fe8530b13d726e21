// The portal file's records of shapes: rooms (Environment), models (GfxObj) and assemblies of models (Setup).
import { type Plane, type Vec3, vec } from "@dreamscope/core";
import { readTree } from "./bsp-tree";
import { type MeshPolygon, readPolygons, readVertices } from "./mesh";
import { POSE_BYTES, type Pose, type RecordReader, type Sphere } from "./reader";

/** The shape of a room, which many cells share. */
export interface Structure {
  readonly vertexCount: number;
  /** Openings included. They are numbered apart from the physics polygons. */
  readonly drawingPolygons: readonly MeshPolygon[];
  readonly physicsPolygons: readonly MeshPolygon[];
  /** A point is in the room when it is behind none of these. */
  readonly volume: readonly Plane[];
}

/** Its structures, by number. */
export type Environment = ReadonlyMap<number, Structure>;

export interface Model {
  readonly flags: number;
  readonly vertexCount: number;
  /** With none, the model never collides. */
  readonly physicsPolygons: readonly MeshPolygon[];
  readonly bounds?: Sphere;
  readonly drawingPolygonCount: number;
  /** The id of its table of detail levels, or 0. */
  readonly detailLevels: number;
}

/** Upright. */
export interface Cylinder {
  readonly bottom: Vec3;
  readonly radius: number;
  readonly height: number;
}

export interface Setup {
  readonly flags: number;
  readonly parts: readonly { readonly model: number; readonly scale: Vec3 }[];
  /** For each placement key, the pose of each part in the object's frame. */
  readonly placements: ReadonlyMap<number, readonly Pose[]>;
  readonly cylinders: readonly Cylinder[];
  readonly spheres: readonly Sphere[];
  readonly height: number;
  /** An overall size, and not the radius that collides. */
  readonly radius: number;
  readonly stepUp: number;
  readonly stepDown: number;
  readonly motionTable: number;
  readonly soundTable: number;
}

const ModelFlag = { Physics: 1, Drawing: 2, DetailLevels: 8 } as const;
const SetupFlag = { Parents: 1, Scales: 2 } as const;

function readStructure(reader: RecordReader): [number, Structure] {
  const number = reader.u32();
  const [drawingCount, physicsCount, portalCount] = [reader.u32(), reader.u32(), reader.u32()];
  const vertices = readVertices(reader);
  const drawingPolygons = readPolygons(reader, drawingCount, vertices);
  reader.skipItems(portalCount, "portals", 2);
  reader.align();
  const volume = readTree(reader, "cell").planes;
  const physicsPolygons = readPolygons(reader, physicsCount, vertices);
  readTree(reader, "physics");
  if (reader.u32() !== 0) readTree(reader, "drawing");
  reader.align();
  return [number, { vertexCount: vertices.size, drawingPolygons, physicsPolygons, volume }];
}

export function readEnvironment(reader: RecordReader): Environment {
  reader.expectOwnId();
  const structures = reader.items(reader.u32(), "structures", 24, () => readStructure(reader));
  reader.expectEnd();
  return new Map(structures);
}

export function readModel(reader: RecordReader): Model {
  reader.expectOwnId();
  const flags = reader.u32();
  reader.skipItems(reader.shortCount(), "textures", 4);
  const vertices = readVertices(reader);
  const polygonsIf = (flag: number): MeshPolygon[] =>
    flags & flag ? readPolygons(reader, reader.shortCount(), vertices) : [];
  const physicsPolygons = polygonsIf(ModelFlag.Physics);
  const bounds = flags & ModelFlag.Physics ? readTree(reader, "physics").sphere : undefined;
  reader.skip(12);
  const drawingPolygonCount = polygonsIf(ModelFlag.Drawing).length;
  if (flags & ModelFlag.Drawing) readTree(reader, "drawing");
  const detailLevels = flags & ModelFlag.DetailLevels ? reader.u32() : 0;
  reader.expectEnd();
  return { flags, vertexCount: vertices.size, physicsPolygons, bounds, drawingPolygonCount, detailLevels };
}

function readPlacement(reader: RecordReader, parts: number): [number, Pose[]] {
  const key = reader.u32();
  const poses = reader.items(parts, "poses", POSE_BYTES, () => reader.pose());
  if (reader.u32() !== 0) reader.fail(`placement ${key} has animation hooks, which are not supported`);
  return [key, poses];
}

export function readSetup(reader: RecordReader): Setup {
  reader.expectOwnId();
  const flags = reader.u32();
  const models = reader.items(reader.u32(), "parts", 4, () => reader.u32());
  if (flags & SetupFlag.Parents) reader.skipItems(models.length, "parents", 4);
  const parts = models.map((model) => ({
    model,
    scale: flags & SetupFlag.Scales ? reader.vector() : vec(1, 1, 1),
  }));
  reader.skipItems(reader.u32(), "holding points", 36);
  reader.skipItems(reader.u32(), "connection points", 36);
  const placements = new Map(
    reader.items(reader.u32(), "placements", 8, () => readPlacement(reader, parts.length)),
  );
  const cylinders = reader.items(reader.u32(), "cylinders", 20, () => ({
    bottom: reader.vector(),
    radius: reader.f32(),
    height: reader.f32(),
  }));
  const spheres = reader.items(reader.u32(), "spheres", 16, () => reader.sphere());
  const sizes = { height: reader.f32(), radius: reader.f32(), stepUp: reader.f32(), stepDown: reader.f32() };
  reader.skip(32); // the spheres for sorting and picking
  reader.skipItems(reader.u32(), "lights", 48);
  reader.skip(8); // the default animation and script
  const tables = { motionTable: reader.u32(), soundTable: reader.u32() };
  reader.skip(4);
  reader.expectEnd();
  return { flags, parts, placements, cylinders, spheres, ...sizes, ...tables };
}
