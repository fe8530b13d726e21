export { cached } from "./cache";
export * from "./game-data";
export { type FileKind, type FileSource, USUAL_NAMES } from "./header";
export { type IndoorCell, type LandblockInfo, OUTDOORS, type TerrainRecord } from "./records/landblock";
export type { MeshPolygon } from "./records/mesh";
export type { PlacedObject, Pose, Sphere } from "./records/reader";
export type { Cylinder, Environment, Model, Setup, Structure } from "./records/shapes";
export type { FileVerification } from "./verify";
