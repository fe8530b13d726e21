export type { Creation, EntityKey, EntityRef, EntityView, Pose } from "./directory";
export type { Host } from "./host";
export type { Item, MoveRequest, Placement } from "./object-table";
export { createReplay, type Replay } from "./replay";
export { createRuntime, type Runtime, type RuntimeOptions, type Session } from "./runtime";
export type { EntityDelta, InventoryDelta, Streams } from "./streams";
