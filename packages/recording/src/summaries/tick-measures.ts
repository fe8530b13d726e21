// The measures that a tick can change, read in every frame for every body that moves. A loop over their functions
// would box each number that they return, so each is called by name, where the engine can inline it.
import { type Entity, MEASURES, type MeasureName, type World } from "@dreamscope/core";

export const TICK_MEASURES = [
  "body.x",
  "body.y",
  "body.z",
  "body.heading",
  "body.speed",
  "drift",
  "queue.stallTicks",
  "leash.offset",
  "leash.brake",
  "step.wanted",
  "step.braked",
] as const satisfies readonly MeasureName[];

/** In the order of `TICK_MEASURES`. NaN is unknown. */
export function readTickMeasures(entity: Entity, world: World, values: Float32Array): void {
  values[0] = MEASURES["body.x"].read(entity, world) ?? Number.NaN;
  values[1] = MEASURES["body.y"].read(entity, world) ?? Number.NaN;
  values[2] = MEASURES["body.z"].read(entity, world) ?? Number.NaN;
  values[3] = MEASURES["body.heading"].read(entity, world) ?? Number.NaN;
  values[4] = MEASURES["body.speed"].read(entity, world) ?? Number.NaN;
  values[5] = MEASURES.drift.read(entity, world) ?? Number.NaN;
  values[6] = MEASURES["queue.stallTicks"].read(entity, world) ?? Number.NaN;
  values[7] = MEASURES["leash.offset"].read(entity, world) ?? Number.NaN;
  values[8] = MEASURES["leash.brake"].read(entity, world) ?? Number.NaN;
  values[9] = MEASURES["step.wanted"].read(entity, world) ?? Number.NaN;
  values[10] = MEASURES["step.braked"].read(entity, world) ?? Number.NaN;
}
