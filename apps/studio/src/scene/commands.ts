import { CAMERA_MODES, type Camera } from "@dreamscope/evidence";
import type { Command } from "../commands/command";
import { notify } from "../engine/notices";
import { selectEntity, view$ } from "../engine/view";
import { type CameraRequest, cameraRequests$, frameSelection } from "./camera/requests";
import { LAYERS } from "./layers";
import { toggleLayer } from "./layers/switches";
import { addEnd, toggleMeasure } from "./measure";
import { presentStage } from "./stage";

const request = (wish: CameraRequest) => (): void => cameraRequests$.next(wish);

export const setCameraMode = (mode: Camera["mode"]): void => cameraRequests$.next({ kind: "mode", mode });

function nextCamera(): void {
  const index = CAMERA_MODES.indexOf(view$.value.camera.mode);
  setCameraMode(CAMERA_MODES[(index + 1) % CAMERA_MODES.length] ?? "orbit");
}

function selectNeighbour(direction: 1 | -1): void {
  const guids = (presentStage()?.figures ?? [])
    .map(({ entity }) => entity.guid)
    .sort((a, b) => direction * (a - b));
  const { entity } = view$.value;
  if (guids.length === 0) notify("No entity has a place at this frame.");
  else
    selectEntity(guids.find((guid) => entity !== undefined && direction * (guid - entity) > 0) ?? guids[0]);
}

function measureSelection(): void {
  const guid = view$.value.entity;
  if (guid === undefined) notify("Select an entity to measure from or to it.");
  else addEnd({ guid });
}

const DIRECTIONS = [
  { name: "left", key: "a", right: -1, up: 0 },
  { name: "down", key: "s", right: 0, up: -1 },
  { name: "up", key: "w", right: 0, up: 1 },
  { name: "right", key: "d", right: 1, up: 0 },
];

export const SCENE_COMMANDS: readonly Command[] = [
  { label: "Frame the selection", key: "f", run: frameSelection },
  { label: "Frame everything", key: "Shift+f", run: request({ kind: "frame-all" }) },
  { label: "Next camera", key: "c", run: nextCamera },
  ...CAMERA_MODES.map((mode) => ({ label: `Camera: ${mode}`, run: () => setCameraMode(mode) })),
  ...DIRECTIONS.map(({ name, key, ...steps }) => ({
    label: `Orbit ${name}`,
    key,
    run: request({ kind: "turn", ...steps }),
  })),
  ...DIRECTIONS.map(({ name, key, ...steps }) => ({
    label: `Pan the scene ${name}`,
    key: `Shift+${key}`,
    run: request({ kind: "pan", ...steps }),
  })),
  { label: "Move the camera closer", key: "z", run: request({ kind: "zoom", steps: 1 }) },
  { label: "Move the camera away", key: "x", run: request({ kind: "zoom", steps: -1 }) },
  { label: "Select the next entity in the scene", key: "e", run: () => selectNeighbour(1) },
  { label: "Select the previous entity in the scene", key: "Shift+e", run: () => selectNeighbour(-1) },
  { label: "Measure", key: "m", run: toggleMeasure },
  { label: "Measure from or to the selection", key: "Shift+m", run: measureSelection },
  ...LAYERS.map((layer) => ({
    label: `Show or hide the layer: ${layer.label}`,
    run: () => toggleLayer(layer),
  })),
];
