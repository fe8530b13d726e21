import { LABEL_HEIGHT, type Label, type PlacedLabel } from "./label-layout";
import { styleOf } from "./palette";

export const LABEL_FONT = '500 11.5px "Inter Variable", system-ui, sans-serif';
const GLYPH_FONT = '650 9.5px "Inter Variable", system-ui, sans-serif';
const PADDING = 4;
const TAG_SIZE = 12;
const MIDDLE = LABEL_HEIGHT / 2;

const widths = new Map<string, number>();
const MOST_WIDTHS = 5000;

/** For when a font has arrived. */
export const forgetWidths = (): void => widths.clear();

const indentOf = ({ tag }: Label): number => (tag ? TAG_SIZE + 2 : 0);

export function widthOf(context: CanvasRenderingContext2D, label: Label): number {
  if (label.badge) return LABEL_HEIGHT;
  let width = widths.get(label.text);
  if (width === undefined) {
    if (widths.size > MOST_WIDTHS) forgetWidths();
    context.font = LABEL_FONT;
    width = Math.ceil(context.measureText(label.text).width);
    widths.set(label.text, width);
  }
  return width + 2 * PADDING + indentOf(label);
}

function drawLeader(context: CanvasRenderingContext2D, { label, anchor, box }: PlacedLabel): void {
  const nearest = (point: number, from: number, size: number): number =>
    Math.min(Math.max(point, from), from + size);
  context.strokeStyle = styleOf(label.colour ?? "text");
  context.lineWidth = 0.6;
  context.beginPath();
  context.moveTo(anchor.x, anchor.y);
  context.lineTo(nearest(anchor.x, box.x, box.width), nearest(anchor.y, box.y, box.height));
  context.stroke();
}

function drawBackground(
  context: CanvasRenderingContext2D,
  { label: { badge, tag, colour }, box }: PlacedLabel,
): void {
  context.fillStyle = styleOf("ground");
  context.globalAlpha = badge ? 1 : 0.78;
  context.beginPath();
  context.roundRect(box.x + 0.75, box.y + 0.75, box.width - 1.5, box.height - 1.5, badge ? MIDDLE : 4);
  context.fill();
  context.globalAlpha = 1;
  if (badge) {
    context.strokeStyle = styleOf(colour ?? "text");
    context.lineWidth = 1.5;
    context.stroke();
  }
  if (!tag) return;
  context.fillStyle = styleOf(tag.token);
  context.beginPath();
  context.roundRect(box.x + 2, box.y + 2, TAG_SIZE, TAG_SIZE, 3);
  context.fill();
}

/** In passes, because a change of font costs more than a label does. */
export function drawLabels(context: CanvasRenderingContext2D, placed: readonly PlacedLabel[]): void {
  const write = (text: string, colour: string, x: number, top: number): void => {
    context.fillStyle = styleOf(colour);
    context.fillText(text, x, top + MIDDLE + 0.5);
  };
  for (const each of placed) if (each.moved) drawLeader(context, each);
  for (const each of placed) drawBackground(context, each);
  context.textBaseline = "middle";
  context.textAlign = "center";
  context.font = GLYPH_FONT;
  for (const { label, box } of placed) {
    if (label.badge) write(label.text, "text", box.x + MIDDLE, box.y);
    else if (label.tag) write(label.tag.glyph, "on-arm", box.x + MIDDLE, box.y);
  }
  context.font = LABEL_FONT;
  for (const { label, box } of placed) {
    if (!label.badge)
      write(label.text, label.colour ?? "text", box.x + (box.width + indentOf(label)) / 2, box.y);
  }
}
