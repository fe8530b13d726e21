import { isIndoors } from "@dreamscope/core";
import { boundsOf, solidsOf } from "@dreamscope/geometry";
import type { ReactElement } from "react";
import { useMoment, useStudio, useView } from "../../../bindings/use-studio";
import { subjectPlaceOf } from "../../../scene/layers/subject";
import { formatMetres } from "../../../ui/format";
import { CUT_AT_BODY, useWorld } from "../../world";
import { useGeometry } from "../geometry";
import styles from "./controls.module.css";

/** Keys in `view.layers`. */
export const NORMALS = "cell-normals";
export const IDS = "cell-ids";

const STEPS_A_METRE = 20;

/** The slider's top end is no cut at all. */
function Cutaway(): ReactElement | null {
  const studio = useStudio();
  const cutaway = useView((view) => view.cutaway);
  const all = boundsOf(
    solidsOf(useGeometry()).flatMap(({ bounds }) => (bounds ? [bounds.min, bounds.max] : [])),
  );
  if (!all) return null;
  const bottom = Math.floor(all.min.z * STEPS_A_METRE) / STEPS_A_METRE;
  const top = (Math.ceil(all.max.z * STEPS_A_METRE) + 1) / STEPS_A_METRE;
  const text = cutaway === undefined ? "off" : formatMetres(cutaway);
  return (
    <label className={`button ${styles.cutaway}`}>
      Cut away
      <input
        type="range"
        aria-label="Cut away above"
        aria-valuetext={text}
        min={bottom}
        max={top}
        step={1 / STEPS_A_METRE}
        value={cutaway ?? top}
        onChange={({ target: { valueAsNumber } }) =>
          studio.view.change({ cutaway: valueAsNumber < top ? valueAsNumber : undefined })
        }
      />
      <span className="mono muted" aria-hidden>
        {text}
      </span>
    </label>
  );
}

function Detail({ id, label, usual = false }: { id: string; label: string; usual?: boolean }): ReactElement {
  const studio = useStudio();
  const shown = useView((view) => view.layers[id] ?? usual);
  return (
    <button
      type="button"
      className="button"
      aria-pressed={shown}
      onClick={() => studio.view.setLayer(id, !shown)}
    >
      {label}
    </button>
  );
}

export function CellControls(): ReactElement {
  const selected = useView((view) => view.entity);
  const cell = useMoment(({ world }) => subjectPlaceOf(world, selected)?.cell);
  const canCut = useWorld() !== null && cell !== undefined && isIndoors(cell);
  return (
    <div className={styles.controls}>
      <Cutaway />
      {canCut && <Detail id={CUT_AT_BODY} label="Cut at the body" usual />}
      <Detail id={NORMALS} label="Normals" />
      <Detail id={IDS} label="Ids" />
    </div>
  );
}
