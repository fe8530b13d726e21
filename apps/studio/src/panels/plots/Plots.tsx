import { type EventType, MEASURES, type MeasureName } from "@dreamscope/core";
import { Download, Plus } from "lucide-react";
import type { ReactElement } from "react";
import { reportError } from "../../engine/notices";
import { useSession } from "../../engine/session";
import { useValue } from "../../engine/use-value";
import { plot, useView } from "../../engine/view";
import { IconButton } from "../../ui/IconButton";
import { TimeAxis } from "../timeline/TimeAxis";
import { exportPlots } from "./export-plots";
import { Picker } from "./Picker";
import { PlotRow } from "./PlotRow";
import { openPicker, picking$ } from "./plot-list";
import styles from "./plots.module.css";

/** Each is offered if the recording has the event that it needs. */
const SUGGESTIONS: readonly (readonly [MeasureName, EventType])[] = [
  ["distance", "player"],
  ["queue.depth", "queue"],
  ["leash.offset", "leash"],
  ["drift", "position"],
  ["resolve.achieved", "resolve"],
  ["body.z", "body"],
];

function Empty(): ReactElement {
  const { types } = useSession().directory;
  return (
    <div className={styles.empty}>
      <p className="muted">
        Plot a number of the selected entity{types.log ? ", or of a tagged log line," : ""} over time, against
        its thresholds.
      </p>
      <div className="row">
        {SUGGESTIONS.filter(([, needs]) => types[needs]).map(([measure]) => (
          <button key={measure} type="button" className="button" onClick={() => plot(measure)}>
            {MEASURES[measure].label}
          </button>
        ))}
        <button type="button" className="button primary" onClick={openPicker}>
          <Plus /> Add a plot
        </button>
      </div>
    </div>
  );
}

const tools = (
  <>
    <button type="button" className="button quiet" aria-label="Add a plot" onClick={openPicker}>
      <Plus /> Add
    </button>
    <IconButton quiet label="Export this range as CSV" onClick={() => exportPlots().catch(reportError)}>
      <Download />
    </IconButton>
  </>
);

export default function Plots(): ReactElement {
  const plots = useView((view) => view.plots);
  const picking = useValue(picking$);
  return (
    <>
      {plots.length === 0 ? (
        <Empty />
      ) : (
        <TimeAxis tools={tools}>
          <ul className={styles.plots} aria-label="Plots">
            {plots.map((each, index) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: pinning changes a plot, and its button must keep the focus
              <PlotRow key={`${each.measure} ${index}`} plot={each} />
            ))}
          </ul>
        </TimeAxis>
      )}
      {picking && <Picker />}
    </>
  );
}
