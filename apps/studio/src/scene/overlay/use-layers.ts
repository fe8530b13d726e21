import { useCallback, useSyncExternalStore } from "react";
import { useRecording, useStudio, useView } from "../../bindings/use-studio";
import type { Layer } from "../layers/layer";
import { isOn, layerChanges, layersFor } from "../layers/switches";

/** The layers that apply, which may change without the recording: a comparison brings its own. */
export function useLayers(): Layer[] {
  const studio = useStudio();
  const recording = useRecording();
  const subscribe = useCallback(
    (onChange: () => void) => {
      const subscription = layerChanges(studio).subscribe(onChange);
      return () => subscription.unsubscribe();
    },
    [studio],
  );
  useSyncExternalStore(subscribe, () =>
    layersFor(studio, recording)
      .map(({ id }) => id)
      .join(),
  );
  return layersFor(studio, recording);
}

export function useShownLayers(): Layer[] {
  const layers = useView((view) => view.layers);
  return useLayers().filter((layer) => isOn(layer, { layers }));
}
