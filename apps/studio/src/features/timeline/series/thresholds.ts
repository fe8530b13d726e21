import type { Entity, Guid, MeasureName } from "@dreamscope/core";
import {
  clientOf,
  FAIL_LIMIT,
  QUEUE_CAPACITY,
  resolveSettings,
  type Settings,
  STALL_WINDOW_TICKS,
} from "@dreamscope/motion";
import { useMemo } from "react";
import { useMoment, useRecording } from "../../../bindings/use-studio";

export interface Threshold {
  readonly value: number;
  readonly label: string;
}

type Rule = (entity: Entity | undefined, settings: Settings) => Threshold[];

const at = (name: string, value: number | undefined, unit = ""): Threshold[] =>
  value === undefined ? [] : [{ value, label: `${name} ${Number(value.toFixed(2))}${unit}` }];

const farSnap: Rule = (entity, settings) =>
  at("far snap at", entity?.route?.farDistance ?? settings.farDistance, " m");

/** The entity's own figures at the playhead where the recording has them, else the model's. */
const RULES: Partial<Record<MeasureName, Rule>> = {
  distance: farSnap,
  "route.playerDistance": farSnap,
  "route.bodyToTarget": (entity, settings) =>
    at("snap beyond", entity?.route?.snapDistance ?? settings.snapDistance, " m"),
  "queue.depth": () => at("capacity", QUEUE_CAPACITY),
  "queue.failCount": () => at("gives up beyond", FAIL_LIMIT),
  "queue.stallTicks": () => at("window of", STALL_WINDOW_TICKS),
  "leash.offset": (entity) => [
    ...at("brakes from", entity?.leash?.start, " m"),
    ...at("stops at", entity?.leash?.max, " m"),
  ],
};

export function useThresholds(guid: Guid, measure: MeasureName): readonly Threshold[] {
  const { manifest } = useRecording();
  const settings = resolveSettings(manifest.options.model, clientOf(manifest));
  // As text, they keep their identity from frame to frame, and nothing is drawn again for the playhead.
  const text = useMoment(({ world }) =>
    JSON.stringify(RULES[measure]?.(world.entities.get(guid), settings) ?? []),
  );
  return useMemo(() => JSON.parse(text) as Threshold[], [text]);
}
