import { CAMERA_MODES } from "@dreamscope/evidence";
import { Focus, Layers, Ruler } from "lucide-react";
import type { ReactElement } from "react";
import { Guard } from "../../bindings/Guard";
import { useFeatureState, useRecordingState, useStudio, useView } from "../../bindings/use-studio";
import { IconButton } from "../../ui/IconButton";
import { Menu } from "../../ui/Menu";
import { useValue } from "../../ui/use-value";
import { setCameraMode } from "../commands";
import { isOn, toggleLayer } from "../layers/switches";
import { MeasureTool } from "../measure";
import styles from "../scene.module.css";
import { SceneState } from "../scene-state";
import { useLayers, useShownLayers } from "./use-layers";

const MODE_LABELS = { orbit: "Orbit", follow: "Follow", top: "Top" };

/** The menu has every switch. The row beside it shows those that fit, the later layers first. */
function Switches(): ReactElement {
  const studio = useStudio();
  const layers = useView((view) => view.layers);
  const switches = useLayers().map((layer) => ({
    label: layer.label,
    checked: isOn(layer, { layers }),
    run: () => toggleLayer(studio, layer),
  }));
  return (
    <>
      <Menu items={switches}>
        <button type="button" className="button icon" aria-label="Layers" title="Layers">
          <Layers />
        </button>
      </Menu>
      <div className={styles.switches}>
        {switches.toReversed().map(({ label, checked, run }) => (
          <button
            key={label}
            type="button"
            className="button"
            tabIndex={-1}
            aria-pressed={checked}
            onClick={run}
          >
            {label}
          </button>
        ))}
      </div>
    </>
  );
}

function Cameras(): ReactElement {
  const studio = useStudio();
  const measureTool = useRecordingState(MeasureTool);
  const sceneState = useFeatureState(SceneState);
  const mode = useView(({ camera }) => camera.mode);
  const measuring = useValue(measureTool.measure$, (ends) => ends !== null);
  return (
    <>
      <IconButton
        label="Measure"
        shortcut="M"
        aria-pressed={measuring}
        onClick={() => measureTool.toggleMeasure()}
      >
        <Ruler />
      </IconButton>
      <IconButton label="Frame the selection" shortcut="F" onClick={() => sceneState.frameSelection()}>
        <Focus />
      </IconButton>
      <fieldset className={styles.cameras} aria-label="Camera">
        {CAMERA_MODES.map((each) => (
          <button
            key={each}
            type="button"
            className="button"
            aria-pressed={each === mode}
            onClick={() => setCameraMode(studio, each)}
          >
            {MODE_LABELS[each]}
          </button>
        ))}
      </fieldset>
    </>
  );
}

function Measurement(): ReactElement | null {
  const sceneState = useFeatureState(SceneState);
  const text = useValue(sceneState.measurement$);
  return text ? (
    <output className={styles.card} aria-label="Measurement">
      {text}
    </output>
  ) : null;
}

function LayerControls(): ReactElement {
  return (
    <>
      {useShownLayers().map(
        ({ id, label, Controls }) =>
          Controls && (
            <Guard key={id} name={`The ${label} layer`}>
              <Controls />
            </Guard>
          ),
      )}
    </>
  );
}

export function Toolbar(): ReactElement {
  return (
    <>
      <div className={styles.toolbar} data-covers>
        <Switches />
        <Cameras />
      </div>
      <div className={styles.controls} data-covers>
        <Measurement />
        <LayerControls />
      </div>
    </>
  );
}
