import { useSyncExternalStore } from "react";
import { useSession } from "../../engine/session";
import { useView } from "../../engine/view";
import type { Layer } from "../layers/layer";
import { isOn, layerChanges$, layersFor } from "../layers/switches";

function subscribe(onChange: () => void): () => void {
  const subscription = layerChanges$.subscribe(onChange);
  return () => subscription.unsubscribe();
}

/** The layers that apply, which may change without the session: a comparison brings its own. */
export function useLayers(): Layer[] {
  const session = useSession();
  useSyncExternalStore(subscribe, () =>
    layersFor(session)
      .map(({ id }) => id)
      .join(),
  );
  return layersFor(session);
}

export function useShownLayers(): Layer[] {
  const layers = useView((view) => view.layers);
  return useLayers().filter((layer) => isOn(layer, { layers }));
}
