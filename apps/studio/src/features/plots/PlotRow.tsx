import { type Guid, MEASURES, type MeasureName } from "@dreamscope/core";
import type { Plot } from "@dreamscope/evidence";
import { type ReactElement, type ReactNode, useState } from "react";
import { usePacedAsk } from "../../bindings/use-paced-ask";
import { useMoment, useStudio, useView } from "../../bindings/use-studio";
import { formatCount } from "../../ui/format";
import type { LogKey } from "../../worker/log-numbers";
import {
  boundsOf,
  describeFrames,
  describeReading,
  frameAtX,
  isCoarse,
  MeasureValue,
  type Readout,
  readingAt,
  type Threshold,
  Track,
  useScale,
  useThresholds,
} from "../timeline";
import type { Curve } from "../timeline/service";
import { Chart } from "./Chart";
import type { PlotWindow } from "./overlays";
import { PlotLabel } from "./PlotLabel";
import { sourceOf, titleOf } from "./plot-list";
import styles from "./plots.module.css";
import { type SessionPlot, sessionPlotNamed } from "./session-plots";

interface Line {
  readonly label: string;
  readonly curve: Curve;
}

interface TrackProps {
  readonly lines: readonly Line[];
  readonly unit: string;
  readonly thresholds?: readonly Threshold[];
  readonly error: Error | null;
}

const Note = ({ children }: { children: ReactNode }): ReactElement => (
  <p className={styles.note}>{children}</p>
);

const isBlank = (lines: readonly Line[]): boolean =>
  lines.length > 0 &&
  !boundsOf(
    lines.map(({ curve }) => curve),
    [],
  );

function PlotTrack({ lines, unit, thresholds = [], error }: TrackProps): ReactElement {
  const scale = useScale();
  function probe(x: number): Readout {
    const readings = lines.map(({ curve }) => readingAt(curve, frameAtX(scale, x)));
    const texts = lines.map(({ label }, index) => `${label}: ${describeReading(readings[index], unit)}`);
    return { range: readings[0], lines: texts };
  }
  return (
    <Track probe={probe} error={error} pending={lines.length === 0}>
      <Chart curves={lines.map(({ curve }) => curve)} thresholds={thresholds} />
      {lines.some(({ curve }) => isCoarse(curve)) && (
        <span className={styles.coarse}>bounds from a summary · zoom in for each frame</span>
      )}
    </Track>
  );
}

function MeasureProvenance({ guid, measure }: { guid: Guid; measure: MeasureName }): ReactElement {
  const provenance = useMoment(({ world }) => {
    const entity = world.entities.get(guid);
    const known = entity && MEASURES[measure].read(entity, world) !== undefined;
    return known ? MEASURES[measure].origin(entity)?.provenance : undefined;
  });
  return <span className="muted">{provenance}</span>;
}

const useOverlays = (window: PlotWindow): Line[] => {
  const studio = useStudio();
  return studio.contributions
    .all("plotOverlays")
    .flatMap(({ lineIn }) => lineIn(window) ?? [])
    .map(({ label, series }) => ({
      label,
      curve: { end: window.range.to, ...series },
    }));
};

function MeasurePlot({
  plot,
  measure,
  guid,
}: {
  plot: Plot;
  measure: MeasureName;
  guid: Guid;
}): ReactElement {
  const { from, to, width } = useScale();
  const range = { from, to };
  const { data, error } = usePacedAsk("series", [guid, measure, range, width]);
  const thresholds = useThresholds(guid, measure);
  const { label, unit } = MEASURES[measure];
  const others = useOverlays({ guid, measure, range, buckets: width });
  const lines = data ? [{ label, curve: data }, ...others] : [];
  return (
    <>
      <PlotLabel plot={plot} title={label}>
        <MeasureValue guid={guid} measure={measure} /> <MeasureProvenance guid={guid} measure={measure} />
        {others.map((other) => (
          <span key={other.label} className={styles.key}>
            {other.label}
          </span>
        ))}
      </PlotLabel>
      <PlotTrack lines={lines} unit={unit} thresholds={thresholds} error={error} />
      {isBlank(lines) && <Note>The recording has no such value for this entity in this range.</Note>}
    </>
  );
}

/** A log line says nothing about the frames after it, so an earlier one is shown with its own frame. */
function LogValue({ curve }: { curve: Curve }): ReactElement {
  const frame = useMoment((moment) => moment.frame);
  const reading = readingAt(curve, frame);
  if (!reading) return <span className="muted">no line in sight</span>;
  const here = reading.from === frame && reading.to === frame;
  return (
    <>
      <span className="mono">{describeReading(reading, "")}</span>{" "}
      <span className="muted">{here ? curve.provenance : describeFrames(reading)}</span>
    </>
  );
}

function LogPlot({ plot, source, guid }: { plot: Plot; source: LogKey; guid?: Guid }): ReactElement {
  const { from, to, width } = useScale();
  const [atAnyCost, setAtAnyCost] = useState(false);
  const { data, error } = usePacedAsk("logSeries", [{ ...source, guid }, { from, to }, width, atAnyCost]);
  const title = titleOf(source);
  const others = useOverlays({ guid, measure: source, range: { from, to }, buckets: width });
  const lines = data ? [{ label: title, curve: data }, ...others] : [];
  const unread = data?.unread;
  return (
    <>
      <PlotLabel
        plot={plot}
        title={title}
        subject={data?.ofSession && plot.guid === undefined ? "Whole session" : undefined}
      >
        {data && !unread && <LogValue curve={data} />}
      </PlotLabel>
      <PlotTrack lines={lines} unit="" error={error} />
      {unread !== undefined && (
        <Note>
          Log lines have no summary, and this range takes reading {formatCount(unread)} events. Zoom in, or
          <button type="button" className="button" disabled={atAnyCost} onClick={() => setAtAnyCost(true)}>
            {atAnyCost ? "Reading…" : "Read them all"}
          </button>
        </Note>
      )}
      {!unread && isBlank(lines) && (
        <Note>No line {guid !== undefined && "about this entity "}has this number in this range.</Note>
      )}
    </>
  );
}

function SessionValue({ source: { curveIn, unit } }: { source: SessionPlot }): ReactElement {
  const frame = useMoment((moment) => moment.frame);
  const { curve } = curveIn({ from: frame, to: frame }, 1);
  const reading = curve && readingAt(curve, frame);
  return (
    <>
      <span className="mono">{describeReading(reading, unit)}</span>{" "}
      {reading && !Number.isNaN(reading.min) && <span className="muted">{curve.provenance}</span>}
    </>
  );
}

function SessionPlotRow({ plot, source }: { plot: Plot; source: SessionPlot }): ReactElement {
  const { from, to, width } = useScale();
  const { curve, error } = source.curveIn({ from, to }, width);
  const lines = curve ? [{ label: source.title, curve }] : [];
  return (
    <>
      <PlotLabel plot={plot} title={source.title} subject={source.group}>
        <SessionValue source={source} />
      </PlotLabel>
      <PlotTrack lines={lines} unit={source.unit} error={error} />
      {isBlank(lines) && <Note>The recording has no such value in this range.</Note>}
    </>
  );
}

export function PlotRow({ plot }: { plot: Plot }): ReactElement {
  const guid = useView((view) => plot.guid ?? view.entity);
  const source = sourceOf(plot.measure);
  const ofSession = sessionPlotNamed(useStudio(), plot.measure);
  const title = source ? titleOf(source) : (ofSession?.title ?? plot.measure);
  // Keyed by the entity, so that one entity's line is never shown under another's name.
  return (
    <li className={styles.plot} aria-label={title}>
      {ofSession ? (
        <SessionPlotRow plot={plot} source={ofSession} />
      ) : typeof source === "object" ? (
        <LogPlot key={guid} plot={plot} source={source} guid={guid} />
      ) : source && guid !== undefined ? (
        <MeasurePlot key={guid} plot={plot} measure={source} guid={guid} />
      ) : (
        <>
          <PlotLabel plot={plot} title={title} />
          <Note>{source ? "Select an entity to plot." : "No number has this name."}</Note>
        </>
      )}
    </li>
  );
}
