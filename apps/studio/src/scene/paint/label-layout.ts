import type { Pixel } from "../camera/projection";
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
/** The highest priority of an ordinary name. */
const NAME = 10;

type Offset = Pixel & { readonly moved: boolean };

/** Waypoints are often a few pixels apart. Their numbers then line up to the right, in order. */
const BADGE_OFFSETS: Offset[] = [
  { x: 0, y: 0, moved: false },
  ...Array.from({ length: 40 }, (_, index) => ({ x: 14 + 4 * index, y: -22, moved: true })),
];

const overlaps = (a: Box, b: Box): boolean =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

/** From the anchor to the middle of the label, best first. */
function offsetsFor({ badge, below, gap = 6, priority = 0 }: Label, width: number): Offset[] {
  if (badge) return BADGE_OFFSETS.slice(badge === "on" ? 0 : 1);
  return (priority >= INSISTENT ? [0, ...DETOURS] : [0]).flatMap((detour) => {
    const reach = gap + detour * LABEL_HEIGHT;
    const moved = detour > 0;
    const y = (below ? 1 : -1) * (reach + LABEL_HEIGHT / 2);
    const x = reach + width / 2;
    const first = { x: 0, y, moved };
    // A name beside or under a body would be read as its neighbour's.
    return priority <= NAME
      ? [first, { x: width / 3, y, moved }, { x: -width / 3, y, moved }]
      : [first, { x: 0, y: -y, moved }, { x, y: 0, moved }, { x: -x, y: 0, moved }];
  });
}

function* spotsFor(label: Label, width: number): Generator<PlacedLabel> {
  const offsets = offsetsFor(label, width);
  for (const anchor of label.anchors) {
    for (const { x, y, moved } of offsets) {
      const corner = {
        x: Math.round(anchor.x + x - width / 2),
        y: Math.round(anchor.y + y - LABEL_HEIGHT / 2),
      };
      yield { label, anchor, moved, box: { ...corner, width, height: LABEL_HEIGHT } };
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
