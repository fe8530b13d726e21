import type { View } from "@dreamscope/evidence";
import { EMPTY, merge, type Observable } from "rxjs";
import type { OpenRecording } from "../../model/recordings";
import type { Studio } from "../../model/studio";
import type { Layer } from "./layer";

export const isOn = (layer: Layer, { layers }: Pick<View, "layers">): boolean => layers[layer.id] ?? true;

export const toggleLayer = (studio: Studio, layer: Layer): void =>
  studio.view.setLayer(layer.id, !isOn(layer, studio.view$.value));

export const layerChanges = (studio: Studio): Observable<unknown> =>
  merge(...studio.contributions.all("layers").map(({ changes }) => changes ?? EMPTY));

export const layersFor = (studio: Studio, recording: OpenRecording): Layer[] =>
  studio.contributions.all("layers").filter((layer) => layer.applies?.(recording) ?? true);

export const shownLayers = (studio: Studio, recording: OpenRecording, view: Pick<View, "layers">): Layer[] =>
  layersFor(studio, recording).filter((layer) => isOn(layer, view));
