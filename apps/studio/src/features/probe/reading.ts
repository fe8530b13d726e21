import type { Place } from "@dreamscope/core";
import type { Probe } from "@dreamscope/geometry";
import type { LayerContext } from "../../scene/layers/layer";
import { focusOf, isProbing, type PlacedSphere, probedSphere, probesOf, sceneFor } from "./sphere";

export interface Reading {
  readonly sphere: PlacedSphere;
  readonly probes: readonly Probe[];
  /** The probe whose figures are drawn. */
  readonly focus: Probe;
  readonly centre: Place;
}

type Context = Pick<LayerContext, "studio" | "recording" | "moment" | "view">;

/** The meshes and the labels of one picture share a reading. */
const readings = new WeakMap<Context, Reading | undefined>();

function read({ studio, recording, moment, view }: Context): Reading | undefined {
  const sphere = isProbing(view) && probedSphere(studio, view, moment.world);
  const probes = sphere ? probesOf(sceneFor(studio, recording, sphere), sphere) : [];
  const focus = focusOf(probes, view.polygon);
  return sphere && focus
    ? { sphere, probes, focus, centre: { ...focus.world, cell: focus.solid.cell } }
    : undefined;
}

export function readProbes(context: Context): Reading | undefined {
  if (!readings.has(context)) readings.set(context, read(context));
  return readings.get(context);
}
