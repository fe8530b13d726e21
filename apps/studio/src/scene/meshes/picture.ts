import { createContext, use, useEffectEvent, useLayoutEffect } from "react";
import type { SceneContext } from "../context";
import type { Painter } from "../paint/painter";

/** The picture that is about to be rendered. */
export interface Picture {
  readonly pen: Painter;
  readonly context: SceneContext;
}

export type PictureListeners = Set<(picture: Picture) => void>;

export const PictureContext = createContext<PictureListeners | null>(null);

/**
 * Calls `update` before each picture, once the camera is placed. What follows the playhead is set there, on the
 * meshes themselves, so that a step renders no React tree.
 */
export function useEachPicture(update: (picture: Picture) => void): void {
  const listeners = use(PictureContext);
  const listener = useEffectEvent(update);
  useLayoutEffect(() => {
    listeners?.add(listener);
    return () => void listeners?.delete(listener);
  }, [listeners]);
}
