export const CHART_KINDS = ["Histogram", "Line", "Scatter"] as const;
export type ChartKind = (typeof CHART_KINDS)[number];

export interface ChartData {
  readonly xs: number[];
  readonly ys: number[];
  /** The rows that are not drawn, since a value of theirs is unknown. */
  readonly leftOut: number;
}

const BINS = 40;

/** The least of 1, 2 or 5 times a power of ten that is at least `width`. */
function roundWidth(width: number): number {
  const power = 10 ** Math.floor(Math.log10(width));
  return ([1, 2, 5].find((step) => step * power >= width) ?? 10) * power;
}

/** Each x is the middle of its bin. Whole numbers get no bin narrower than 1, and stand at the middle of those. */
export function histogramOf(rows: readonly (readonly unknown[])[], column: number): ChartData {
  const values = rows.map((row) => row[column]).filter((value) => typeof value === "number");
  const low = values.reduce((a, b) => Math.min(a, b), Number.POSITIVE_INFINITY);
  const high = values.reduce((a, b) => Math.max(a, b), low);
  const isWhole = values.every(Number.isInteger);
  const width = Math.max(high > low ? roundWidth((high - low) / BINS) : 1, isWhole ? 1 : 0);
  const first = Math.floor(low / width);
  const ys: number[] = values.length > 0 ? new Array(Math.floor(high / width) - first + 1).fill(0) : [];
  for (const value of values) {
    const bin = Math.floor(value / width) - first;
    ys[bin] = (ys[bin] ?? 0) + 1;
  }
  const middle = isWhole && width === 1 ? 0 : 0.5;
  return { xs: ys.map((_, bin) => (first + bin + middle) * width), ys, leftOut: rows.length - values.length };
}

/** In the order of x. */
export function pointsOf(rows: readonly (readonly unknown[])[], x: number, y: number): ChartData {
  const known = rows.filter((row) => typeof row[x] === "number" && typeof row[y] === "number") as number[][];
  const points = known.map((row) => [row[x] as number, row[y] as number] as const).sort(([a], [b]) => a - b);
  return {
    xs: points.map(([each]) => each),
    ys: points.map(([, each]) => each),
    leftOut: rows.length - points.length,
  };
}
