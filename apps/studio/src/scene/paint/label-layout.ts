import type { Pixel } from "../camera/lens";
import type { LabelStyle } from "./pen";

export interface Box extends Pixel {
  readonly width: number;
  readonly height: number;
}

export interface Label extends LabelStyle {
  readonly text: string;
  /** Where it may stand, best first. */
  readonly anchors: readonly Pixel[];
}

export interface PlacedLabel {
  readonly label: Label;
  readonly anchor: Pixel;
  readonly box: Box;
  /** It stands away from its anchor, and needs a line to it. */
  readonly moved: boolean;
}

export const LABEL_HEIGHT = 16;
/** More than this cannot be read at a glance. */
const MOST_LABELS = 60;
/** From this priority up, a label may move away from its anchor sooner than give way. */
const INSISTENT = 40;
/** In label heights. */
const DETOURS = [1.5, 3, 4.5];

const overlaps = (a: Box, b: Box): boolean =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

function* spotsFor(label: Label, width: number): Generator<PlacedLabel> {
  const height = LABEL_HEIGHT;
  const { gap = 6, priority = 0 } = label;
  for (const away of priority >= INSISTENT && !label.badge ? [0, ...DETOURS] : [0]) {
    for (const anchor of label.anchors) {
      const reach = gap + away * height;
      const [above, below] = [
        [0, -reach - height / 2],
        [0, reach + height / 2],
      ];
      const sides = [
        [reach + width / 2, 0],
        [-reach - width / 2, 0],
      ];
      const upright = label.below ? [below, above] : [above, below];
      const offsets = label.badge ? [[0, 0]] : priority > 10 ? [...upright, ...sides] : upright.slice(0, 1);
      for (const [x = 0, y = 0] of offsets) {
        const box = {
          x: Math.round(anchor.x + x - width / 2),
          y: Math.round(anchor.y + y - height / 2),
          width,
          height,
        };
        yield { label, anchor, box, moved: away > 0 };
      }
    }
  }
}

/** Gives each label, the most important first, the first spot that is free. The rest are left out. */
export function layOut(
  labels: readonly Label[],
  widthOf: (label: Label) => number,
  within: Box,
  covered: readonly Box[],
): PlacedLabel[] {
  const placed: PlacedLabel[] = [];
  const taken = [...covered];
  const fits = (box: Box): boolean =>
    box.x >= within.x &&
    box.y >= within.y &&
    box.x + box.width <= within.x + within.width &&
    box.y + box.height <= within.y + within.height &&
    !taken.some((other) => overlaps(box, other));
  const ranked = labels.toSorted((a, b) => (b.priority ?? 0) - (a.priority ?? 0));
  for (const label of ranked.slice(0, 4 * MOST_LABELS)) {
    if (placed.length === MOST_LABELS) break;
    for (const spot of spotsFor(label, widthOf(label))) {
      if (!fits(spot.box)) continue;
      placed.push(spot);
      taken.push(spot.box);
      break;
    }
  }
  return placed;
}
