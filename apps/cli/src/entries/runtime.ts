// `dreamscope/runtime`. Every export is a promise to programs written against a release.
export {
  type CellId,
  type Delta,
  formatId,
  type Guid,
  type Place,
  toCellId,
  toFrame,
  toGuid,
  type World,
  worldState,
} from "@dreamscope/core";
export * from "@dreamscope/runtime";
