import { CAMERA_MODES, type Camera } from "@dreamscope/evidence";
import type { Command } from "../model/contributions";
import type { Studio } from "../model/studio";
import type { CameraRequest } from "./camera/requests";
import { currentSceneContext } from "./context";
import { toggleLayer } from "./layers/switches";
import { MeasureTool } from "./measure";
import { SceneState } from "./scene-state";

const request = (studio: Studio, requested: CameraRequest) => (): void =>
  studio.state(SceneState).cameraRequests$.next(requested);

export const setCameraMode = (studio: Studio, mode: Camera["mode"]): void =>
  studio.state(SceneState).cameraRequests$.next({ kind: "mode", mode });

function nextCamera(studio: Studio): void {
  const index = CAMERA_MODES.indexOf(studio.view$.value.camera.mode);
  setCameraMode(studio, CAMERA_MODES[(index + 1) % CAMERA_MODES.length] ?? "orbit");
}

function selectNeighbour(studio: Studio, direction: 1 | -1): void {
  const guids = (currentSceneContext(studio)?.entities ?? [])
    .map(({ entity }) => entity.guid)
    .sort((a, b) => direction * (a - b));
  const { entity } = studio.view$.value;
  if (guids.length === 0) studio.notices.notify("No entity has a place at this frame.");
  else
    studio.view.selectEntity(
      guids.find((guid) => entity !== undefined && direction * (guid - entity) > 0) ?? guids[0],
    );
}

function measureSelection(studio: Studio): void {
  const guid = studio.view$.value.entity;
  if (guid === undefined) studio.notices.notify("Select an entity to measure from or to it.");
  else studio.recordingState(MeasureTool).addEnd({ guid });
}

const DIRECTIONS = [
  { name: "left", key: "a", right: -1, up: 0 },
  { name: "down", key: "s", right: 0, up: -1 },
  { name: "up", key: "w", right: 0, up: 1 },
  { name: "right", key: "d", right: 1, up: 0 },
];

export const sceneCommands = (studio: Studio): readonly Command[] => [
  { label: "Frame the selection", key: "f", run: () => studio.state(SceneState).frameSelection() },
  { label: "Frame everything", key: "Shift+f", run: request(studio, { kind: "frame-all" }) },
  { label: "Next camera", key: "c", run: () => nextCamera(studio) },
  ...CAMERA_MODES.map((mode) => ({ label: `Camera: ${mode}`, run: () => setCameraMode(studio, mode) })),
  ...DIRECTIONS.map(({ name, key, ...steps }) => ({
    label: `Orbit ${name}`,
    key,
    run: request(studio, { kind: "turn", ...steps }),
  })),
  ...DIRECTIONS.map(({ name, key, ...steps }) => ({
    label: `Pan the scene ${name}`,
    key: `Shift+${key}`,
    run: request(studio, { kind: "pan", ...steps }),
  })),
  { label: "Move the camera closer", key: "z", run: request(studio, { kind: "zoom", steps: 1 }) },
  { label: "Move the camera away", key: "x", run: request(studio, { kind: "zoom", steps: -1 }) },
  { label: "Select the next entity in the scene", key: "e", run: () => selectNeighbour(studio, 1) },
  {
    label: "Select the previous entity in the scene",
    key: "Shift+e",
    run: () => selectNeighbour(studio, -1),
  },
  { label: "Measure", key: "m", run: () => studio.recordingState(MeasureTool).toggleMeasure() },
  { label: "Measure from or to the selection", key: "Shift+m", run: () => measureSelection(studio) },
  ...studio.contributions.all("layers").map((layer) => ({
    label: `Show or hide the layer: ${layer.label}`,
    run: () => toggleLayer(studio, layer),
  })),
];
