export * from "./bytes";
export * from "./entity";
export { type Builder, builderFor, ENVELOPE, type Row } from "./events/builders";
export type { Polygon } from "./events/collision";
export * from "./events/event";
export { type Field, type Plane, PROVENANCES, type Provenance } from "./events/fields";
export * from "./events/json";
export * from "./events/layout";
export {
  ARMS,
  type Arm,
  DISPOSITIONS,
  type Disposition,
  PLACEMENT_OUTCOMES,
  type PlacementOutcome,
  type RouteStep,
} from "./events/motion";
export {
  ENTITY_EDGES,
  ENTITY_KINDS,
  type EntityEdge,
  type EntityKind,
  INVENTORY_EDGES,
  type InventoryEdge,
} from "./events/stream";
export * from "./exact-json";
export * from "./flags";
export * from "./ids";
export * from "./input-error";
export * from "./limits";
export * from "./manifest";
export * from "./markdown";
export * from "./measures";
export { nativeSha256 } from "./native-hash";
export * from "./place";
export * from "./rotation";
export * from "./stamps";
export * from "./state";
export * from "./text";
export * from "./vector";
export * from "./world";
