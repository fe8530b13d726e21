import type { View } from "@dreamscope/evidence";
import { defer, EMPTY, merge } from "rxjs";
import type { Session } from "../../engine/session";
import { setLayer, view$ } from "../../engine/view";
import { LAYERS } from ".";
import type { Layer } from "./layer";

export const isOn = (layer: Layer, { layers }: Pick<View, "layers">): boolean => layers[layer.id] ?? true;

export const toggleLayer = (layer: Layer): void => setLayer(layer.id, !isOn(layer, view$.value));

export const layerChanges$ = defer(() => merge(...LAYERS.map(({ changes }) => changes ?? EMPTY)));

export const layersFor = (session: Session): Layer[] =>
  LAYERS.filter((layer) => layer.applies?.(session) ?? true);

export const shownLayers = (session: Session, view: Pick<View, "layers">): Layer[] =>
  layersFor(session).filter((layer) => isOn(layer, view));
