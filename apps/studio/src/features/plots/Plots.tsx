import { type EventType, MEASURES, type MeasureName } from "@dreamscope/core";
import { Download, Plus } from "lucide-react";
import type { ReactElement } from "react";
import { useAsk } from "../../bindings/use-ask";
import { useRecording, useRecordingState, useStudio, useView } from "../../bindings/use-studio";
import { IconButton } from "../../ui/IconButton";
import { useValue } from "../../ui/use-value";
import { distanceMeasureOf, TimeAxis } from "../timeline";
import { exportPlots } from "./export-plots";
import { Picker } from "./Picker";
import { PlotRow } from "./PlotRow";
import { logMeasure, PlotPicker } from "./plot-list";
import styles from "./plots.module.css";
import { sessionPlotsFor } from "./session-plots";

/** Each is offered if the recording has the event that it needs. */
const SUGGESTIONS: readonly (readonly [MeasureName, EventType])[] = [
  ["queue.depth", "queue"],
  ["leash.offset", "leash"],
  ["drift", "position"],
  ["resolve.achieved", "resolve"],
  ["body.z", "body"],
];

/** Of the counters in a client's `[net-tick]` lines, those that tell most about a stutter. */
const NETWORK_COUNTERS = ["in/s", "maxgap", "nak-out/s"];

function NetworkCounters(): ReactElement | null {
  const studio = useStudio();
  const { frames, manifest } = useRecording();
  const hasLog = manifest.sources.some(({ format }) => format === "openac-log" || format === "probe-log");
  const { data } = useAsk("logKeys", hasLog ? [{ from: 0, to: Math.max(frames - 1, 0) }] : null);
  const counters =
    data?.keys.filter(({ tag, key }) => tag === "net-tick" && NETWORK_COUNTERS.includes(key)) ?? [];
  if (counters.length === 0) return null;
  function plotAll(): void {
    for (const counter of counters) studio.view.plot(logMeasure(counter));
  }
  return (
    <button type="button" className="button" onClick={plotAll}>
      The log's network counters
    </button>
  );
}

function Empty(): ReactElement {
  const studio = useStudio();
  const picker = useRecordingState(PlotPicker);
  const recording = useRecording();
  const { types } = recording.directory;
  const suggestions = [[distanceMeasureOf(recording), "player"] as const, ...SUGGESTIONS];
  return (
    <div className={styles.empty}>
      <p className="muted">
        Plot a number of the selected entity{types.log ? ", or of a tagged log line," : ""} over time, against
        its thresholds.
      </p>
      <div className="row">
        {suggestions
          .filter(([, needs]) => types[needs])
          .map(([measure]) => (
            <button key={measure} type="button" className="button" onClick={() => studio.view.plot(measure)}>
              {MEASURES[measure].label}
            </button>
          ))}
        {sessionPlotsFor(studio, recording)
          .filter(({ suggested }) => suggested)
          .map(({ measure, title }) => (
            <button key={measure} type="button" className="button" onClick={() => studio.view.plot(measure)}>
              {title}
            </button>
          ))}
        <NetworkCounters />
        <button type="button" className="button primary" onClick={() => picker.openPicker()}>
          <Plus /> Add a plot
        </button>
      </div>
    </div>
  );
}

function Tools(): ReactElement {
  const studio = useStudio();
  const picker = useRecordingState(PlotPicker);
  return (
    <>
      <button
        type="button"
        className="button quiet"
        aria-label="Add a plot"
        onClick={() => picker.openPicker()}
      >
        <Plus /> Add
      </button>
      <IconButton
        quiet
        label="Export this range as CSV"
        onClick={() => exportPlots(studio).catch(studio.notices.reportError)}
      >
        <Download />
      </IconButton>
    </>
  );
}

export default function Plots(): ReactElement {
  const picker = useRecordingState(PlotPicker);
  const plots = useView((view) => view.plots);
  const picking = useValue(picker.picking$);
  return (
    <>
      {plots.length === 0 ? (
        <Empty />
      ) : (
        <TimeAxis tools={<Tools />}>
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
