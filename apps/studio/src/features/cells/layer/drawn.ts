import { ZERO } from "@dreamscope/core";
import { buildScene, placeObject, type Scene, solidsOf } from "@dreamscope/geometry";
import type { OpenRecording } from "../../../model/recordings";
import { dumpsOf } from "../geometry";

const previews = new WeakMap<Scene, Scene>();

/** An object opened by itself is shown in its own frame. Beside anything else that would pass for a place. */
export function drawnIn(recording: OpenRecording): Scene {
  const scene = dumpsOf(recording);
  const [only, another] = scene.unplaced;
  if (!only || another || solidsOf(scene).length + recording.directory.entities.length > 0) return scene;
  const preview =
    previews.get(scene) ?? buildScene([only, placeObject({ object: only.object, ...ZERO, yaw: 0 }, [only])]);
  previews.set(scene, preview);
  return preview;
}
