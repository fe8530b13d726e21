// A threshold's label goes where no line runs, since the crossing is what the plot is read for.

import type { Curve } from "../timeline/service";

export interface Box {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

/** Where the plot draws frames and values, in pixels from its top left. */
export interface PlotArea {
  readonly from: number;
  readonly to: number;
  readonly low: number;
  readonly high: number;
  readonly width: number;
  readonly height: number;
}

const LABEL_HEIGHT = 14;
const STEP_PIXELS = 24;
/** A label keeps this far from a line, on each side. */
const CLEARANCE = 8;

export const yOf = ({ low, high, height }: PlotArea, value: number): number =>
  ((high - Math.min(Math.max(value, low), high)) / (high - low)) * height;

/** A box for each bucket, reaching to the next one's value, as the line does. */
function boxesOf({ frames, min, max, end }: Curve, area: PlotArea): Box[] {
  const xOf = (frame: number): number => ((frame - area.from) / (area.to - area.from + 1)) * area.width;
  return Array.from(frames).flatMap((frame, index) => {
    if (!Number.isFinite(min[index])) return [];
    const values = [...min.subarray(index, index + 2), ...max.subarray(index, index + 2)].filter(
      Number.isFinite,
    );
    const [left, top] = [xOf(frame), yOf(area, Math.max(...values))];
    return {
      left,
      top,
      width: xOf(frames[index + 1] ?? end + 1) - left,
      height: yOf(area, Math.min(...values)) - top,
    };
  });
}

const touches = (label: Box, other: Box): boolean =>
  other.left <= label.left + label.width + CLEARANCE &&
  other.left + other.width >= label.left - CLEARANCE &&
  other.top <= label.top + label.height &&
  other.top + other.height >= label.top;

/** For each label, the place just over or under its value that hides least. Of several, the one furthest right. */
export function placeLabels(
  labels: readonly { readonly value: number; readonly width: number }[],
  curves: readonly Curve[],
  area: PlotArea,
): Box[] {
  const lines = curves.flatMap((curve) => boxesOf(curve, area));
  const placed: Box[] = [];
  for (const { value, width } of labels) {
    const y = yOf(area, value);
    const tops = [y - LABEL_HEIGHT - 1, y + 2].filter(
      (top) => top >= -CLEARANCE && top + LABEL_HEIGHT <= area.height + CLEARANCE,
    );
    const crossings = lines.filter(({ top, height }) => top <= y && top + height >= y);
    const costOf = (box: Box): number =>
      (placed.some((other) => touches(box, other)) ? 1e9 : 0) +
      1e4 * crossings.filter((line) => touches({ ...box, top: y, height: 0 }, line)).length +
      lines.filter((line) => touches(box, line)).length;
    let best = { box: { left: 0, top: tops[0] ?? 0, width, height: LABEL_HEIGHT }, cost: Infinity };
    for (let left = area.width - width; left >= 0 && best.cost > 0; left -= STEP_PIXELS) {
      for (const top of tops) {
        const box = { left, top, width, height: LABEL_HEIGHT };
        const cost = costOf(box);
        if (cost < best.cost) best = { box, cost };
      }
    }
    placed.push(best.box);
  }
  return placed;
}
