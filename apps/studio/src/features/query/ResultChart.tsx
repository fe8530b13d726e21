import type { QueryResult } from "@dreamscope/sql";
import { type ReactElement, useLayoutEffect, useMemo, useRef, useState } from "react";
import uPlot from "uplot";
import "uplot/dist/uPlot.min.css";
import { useStudio } from "../../bindings/use-studio";
import { plural } from "../../ui/format";
import { colourOf } from "../../ui/theme";
import { useSize } from "../../ui/use-size";
import { useValue } from "../../ui/use-value";
import { type ChartData, type ChartKind, histogramOf, pointsOf } from "./chart-data";
import styles from "./query.module.css";
import { numericColumns } from "./result-rows";

function seriesOf(kind: ChartKind): uPlot.Series {
  const stroke = colourOf("accent");
  if (kind === "Line") return { stroke, width: 1.5, points: { show: false } };
  if (kind === "Scatter") return { stroke, paths: () => null, points: { show: true, size: 4, fill: stroke } };
  return { fill: stroke, width: 0, paths: uPlot.paths.bars?.({ size: [0.9, 60] }), points: { show: false } };
}

function rangeOf({ xs }: ChartData, kind: ChartKind): [number, number] {
  const [low = 0, second = low + 1, high = low] = [xs[0], xs[1], xs.at(-1)];
  const margin = kind === "Histogram" ? (second - low) / 2 : (high - low) * 0.02 || 1;
  return [low - margin, high + margin];
}

function Chart({ kind, data, label }: { kind: ChartKind; data: ChartData; label: string }): ReactElement {
  const host = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(host);
  const theme = useValue(useStudio().shell.theme$);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the colours are read from the theme
  useLayoutEffect(() => {
    if (!host.current || width === 0 || height === 0) return;
    const axis: uPlot.Axis = {
      font: '10px "JetBrains Mono Variable", monospace',
      stroke: colourOf("muted"),
      ticks: { show: false },
      grid: { stroke: colourOf("line"), width: 1 },
      values: (_, splits) => splits.map((value) => String(Number(value.toPrecision(7)))),
    };
    const counts: uPlot.Scale = { range: (_plot, _low, most) => [0, Math.max(most, 1)] };
    const options: uPlot.Options = {
      width,
      height,
      padding: [8, 16, 0, 0],
      cursor: { show: false },
      legend: { show: false },
      scales: { x: { time: false, range: rangeOf(data, kind) }, y: kind === "Histogram" ? counts : {} },
      axes: [
        { ...axis, size: 24 },
        { ...axis, size: 56, space: 24 },
      ],
      series: [{}, seriesOf(kind)],
    };
    const chart = new uPlot(options, [data.xs, data.ys], host.current);
    return () => chart.destroy();
  }, [kind, data, width, height, theme]);
  return <div ref={host} className={styles.chart} role="img" aria-label={label} />;
}

export function ResultChart({ result, kind }: { result: QueryResult; kind: ChartKind }): ReactElement {
  const { columns, rows } = result;
  const numeric = useMemo(() => numericColumns(result), [result]);
  // A frame is what a value is drawn against, and seldom the value.
  const value = numeric.find((at) => !/^(frame|event|time)$/i.test(columns[at] ?? "")) ?? numeric[0] ?? 0;
  const [y, setY] = useState(value);
  const [x, setX] = useState(numeric.find((at) => at !== value) ?? value);
  const data = useMemo(
    () => (kind === "Histogram" ? histogramOf(rows, y) : pointsOf(rows, x, y)),
    [rows, kind, x, y],
  );
  if (numeric.length === 0) return <p className="empty">The result has no column of numbers to draw.</p>;
  const choice = (label: string, chosen: number, choose: (column: number) => void): ReactElement => (
    <label className="row muted">
      {label}
      <select className="field" value={chosen} onChange={({ target }) => choose(Number(target.value))}>
        {numeric.map((at) => (
          <option key={at} value={at}>
            {columns[at]}
          </option>
        ))}
      </select>
    </label>
  );
  const label = `${kind} of ${columns[y]}${kind === "Histogram" ? "" : ` against ${columns[x]}`}`;
  return (
    <>
      <div className={`row ${styles.axes}`}>
        {choice(kind === "Histogram" ? "Rows by" : "Draw", y, setY)}
        {kind !== "Histogram" && choice("against", x, setX)}
        {data.leftOut > 0 && (
          <span className="muted">Not drawn: {plural(data.leftOut, "row")} with NULL</span>
        )}
      </div>
      <Chart kind={kind} data={data} label={label} />
    </>
  );
}
