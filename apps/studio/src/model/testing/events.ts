import { placeIn, toCellId, toFrame, toGuid, type WorldEvent } from "@dreamscope/core";
import { type Spacing, writeRecording } from "@dreamscope/recording";
import type { NamedFile } from "../../worker/protocol";

export const WASP = toGuid(0x80000001);
export const DRUDGE = toGuid(0x80000002);
const CELL = toCellId(0xa9b40001);

export const placeAt = (x: number) => placeIn(CELL, { x, y: 10, z: 0 });

/** An event of the wasp, unless `fields` names another entity. */
export const at = (frame: number, type: WorldEvent["type"], fields: object = {}) =>
  ({ type, frame: toFrame(frame), provenance: "simulated", guid: WASP, ...fields }) as WorldEvent;

export const bodyAt = (frame: number, x: number, fields: object = {}) =>
  at(frame, "body", { place: placeAt(x), cause: "tick", ...fields });

export const entityDelta = (frame: number, edge: string, fields: object = {}) =>
  at(frame, "entity", {
    generation: 1,
    sequence: frame,
    edge,
    localId: 1,
    incarnation: 1,
    cell: CELL,
    ...fields,
  });

export const itemDelta = (frame: number, edge: string, fields: object = {}) =>
  at(frame, "inventory", { generation: 1, sequence: frame, edge, ...fields });

/** A recording of exactly these events, at 30 frames a second. */
export async function fileOf(events: readonly WorldEvent[], spacing?: Partial<Spacing>): Promise<NamedFile> {
  const frames = (events.at(-1)?.frame ?? 0) + 1;
  const lists = { sources: [], assumptions: [], warnings: [] };
  const whole = {
    title: "Built",
    frames,
    frameRate: 30,
    durationSeconds: null,
    options: {},
    ...lists,
  };
  return {
    name: "built.mcap",
    file: new Blob([(await writeRecording([...events], whole, spacing)).slice()]),
  };
}
