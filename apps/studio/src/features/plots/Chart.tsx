import { useStudio } from "../../bindings/use-studio";
import { colourOf } from "../../ui/theme";
import { useSize } from "../../ui/use-size";
import { useValue } from "../../ui/use-value";
import { bandOf, boundsOf, type Threshold, useScale } from "../timeline";
import type { Curve } from "../timeline/service";
import "uplot/dist/uPlot.min.css";
import { Fragment, type ReactElement, useLayoutEffect, useRef } from "react";
import uPlot from "uplot";
import { type PlotArea, placeLabels, yOf } from "./label-places";
import styles from "./plots.module.css";

/** The value axis hangs out to the left of the track, so that the frames line up with the ruler's. */
const AXIS_PIXELS = 52;
const PADDING = 8;
const WHOLE_STEPS = Array.from({ length: 16 }, (_, power) =>
  [1, 2, 5].map((step) => step * 10 ** power),
).flat();
/** Log lines are drawn as dots too, while there are this many pixels to each. */
const DOT_PIXELS = 6;

interface Props {
  /** The plot's own, then its overlays. */
  readonly curves: readonly Curve[];
  readonly thresholds: readonly Threshold[];
}

const strokeOf = (index: number): string => colourOf(index === 0 ? "accent" : "run-b");

function edgeOf({ lastFrames }: Curve, index: number, width: number): uPlot.Series {
  const stroke = strokeOf(index);
  const dots = lastFrames !== undefined && lastFrames.length * DOT_PIXELS < width;
  return {
    stroke,
    width: 1,
    pxAlign: 0,
    dash: index === 0 ? [] : [5, 4],
    points: { show: dots, size: 4, fill: stroke },
  };
}

/** A count has no ticks between its whole numbers. */
function valueAxis(whole: boolean): uPlot.Axis {
  return {
    size: AXIS_PIXELS,
    gap: 6,
    space: (_plot, _axis, _low, _high, pixels) => Math.max(18, pixels / 7),
    ...(whole && { incrs: WHOLE_STEPS }),
    font: '10px "JetBrains Mono Variable", monospace',
    stroke: colourOf("muted"),
    ticks: { show: false },
    grid: { stroke: colourOf("line"), width: 1 },
    values: (_, splits) => splits.map((value) => String(Number(value.toPrecision(7)))),
  };
}

/** About what a character of a label takes. */
const CHARACTER_PIXELS = 6;

/** A threshold beyond the axis is named at its edge, with an arrow. */
function Thresholds({ thresholds, curves, area }: Props & { area: PlotArea }): ReactElement {
  const arrowOf = (value: number): string => (value > area.high ? "↑ " : value < area.low ? "↓ " : "");
  const labels = thresholds.map(({ value, label }) => ({ value, text: arrowOf(value) + label }));
  const boxes = placeLabels(
    labels.map(({ value, text }) => ({ value, width: (text.length + 1) * CHARACTER_PIXELS })),
    curves,
    area,
  );
  return (
    <div className={styles.thresholds} style={{ insetBlock: PADDING }}>
      {labels.map(({ value, text }, index) => (
        <Fragment key={text}>
          {!arrowOf(value) && <div style={{ top: yOf(area, value) }} />}
          <span style={boxes[index]}>{text}</span>
        </Fragment>
      ))}
    </div>
  );
}

export function Chart({ curves, thresholds }: Props): ReactElement {
  const studio = useStudio();
  const { from, to, width } = useScale();
  const host = useRef<HTMLDivElement>(null);
  const { height } = useSize(host);
  const theme = useValue(studio.shell.theme$);
  const bounds = boundsOf(curves, thresholds);
  const [low, high] = bounds ?? [];

  // biome-ignore lint/correctness/useExhaustiveDependencies: the colours are read from the theme
  useLayoutEffect(() => {
    if (!host.current || height === 0 || low === undefined || high === undefined) return;
    const options: uPlot.Options = {
      width: width + AXIS_PIXELS,
      height,
      padding: [PADDING, 0, PADDING, 0],
      cursor: { show: false },
      legend: { show: false },
      scales: { x: { time: false, range: [from - 0.5, to + 0.5] }, y: { range: [low, high] } },
      axes: [{ show: false }, valueAxis(curves.every(({ max }) => max.every((value) => !(value % 1))))],
      series: [{}, ...curves.flatMap((curve, index) => [0, 1].map(() => edgeOf(curve, index, width)))],
      bands: curves.map((_, index) => ({
        series: [2 * index + 1, 2 * index + 2],
        fill: `color-mix(in srgb, ${strokeOf(index)} 30%, transparent)`,
      })),
    };
    const chart = new uPlot(options, uPlot.join(curves.map(bandOf)), host.current);
    return () => chart.destroy();
  }, [curves, from, to, width, height, low, high, theme]);

  return (
    <>
      <div ref={host} className={styles.chart} style={{ left: -AXIS_PIXELS }} />
      {bounds && thresholds.length > 0 && (
        <Thresholds
          thresholds={thresholds}
          curves={curves}
          area={{ from, to, width, height: height - 2 * PADDING, low: bounds[0], high: bounds[1] }}
        />
      )}
    </>
  );
}
