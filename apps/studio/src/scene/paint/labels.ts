import type { Place, Vec3 } from "@dreamscope/core";
import type { Lens, Pixel } from "../camera/lens";
import { type Box, LABEL_HEIGHT, type Label, layOut, type PlacedLabel } from "./label-layout";
import { styleOf } from "./palette";
import type { LabelStyle } from "./pen";

export const LABEL_FONT = '500 11.5px "Inter Variable", system-ui, sans-serif';
const PADDING = 4;
const TAG_SIZE = 12;
const LARGEST_SPARED = 24;
const LONGEST_TEXT = 72;

/** Text is drawn once to a sprite: a picture with dozens of labels then only copies them. */
const sprites = new Map<string, HTMLCanvasElement>();
const widths = new Map<string, number>();
const MOST_KEPT = 600;

/** For when a font has arrived. */
export function forgetLabels(): void {
  sprites.clear();
  widths.clear();
}

function widthOf(context: CanvasRenderingContext2D, { text, badge, tag }: Label): number {
  if (badge) return LABEL_HEIGHT;
  const width = widths.get(text) ?? Math.ceil(context.measureText(text).width);
  widths.set(text, width);
  return width + 2 * PADDING + (tag ? TAG_SIZE + 2 : 0);
}

function write(
  context: CanvasRenderingContext2D,
  { text, colour = "text", badge, tag }: Label,
  width: number,
): void {
  const middle = LABEL_HEIGHT / 2;
  context.font = LABEL_FONT;
  context.textBaseline = "middle";
  context.textAlign = "center";
  context.fillStyle = styleOf("ground");
  context.strokeStyle = styleOf(colour);
  context.lineWidth = 1.5;
  context.globalAlpha = badge ? 1 : 0.78;
  context.roundRect(0.75, 0.75, width - 1.5, LABEL_HEIGHT - 1.5, badge ? middle : 4);
  context.fill();
  context.globalAlpha = 1;
  if (badge) context.stroke();
  context.fillStyle = styleOf(badge ? "text" : colour);
  const small = LABEL_FONT.replace("500 11.5", "650 9.5");
  if (badge) context.font = small;
  context.fillText(text, (width + (tag ? TAG_SIZE + 2 : 0)) / 2, middle + 0.5);
  if (!tag) return;
  context.fillStyle = styleOf(tag.token);
  context.beginPath();
  context.roundRect(2, 2, TAG_SIZE, TAG_SIZE, 3);
  context.fill();
  context.fillStyle = styleOf("on-arm");
  context.font = small;
  context.fillText(tag.glyph, middle, middle + 0.5);
}

function spriteOf({ label, box }: PlacedLabel, ratio: number): HTMLCanvasElement {
  const key = [ratio, styleOf("ground"), label.colour, label.badge, label.tag?.glyph, label.text].join();
  const kept = sprites.get(key);
  if (kept) return kept;
  const sprite = document.createElement("canvas");
  sprite.width = Math.ceil(box.width * ratio);
  sprite.height = Math.ceil(box.height * ratio);
  const context = sprite.getContext("2d");
  context?.scale(ratio, ratio);
  if (context) write(context, label, box.width);
  sprites.set(key, sprite);
  return sprite;
}

function lead(context: CanvasRenderingContext2D, { label, anchor, box }: PlacedLabel, ratio: number): void {
  const nearest = (point: number, from: number, size: number): number =>
    Math.min(Math.max(point, from), from + size);
  context.strokeStyle = styleOf(label.colour ?? "text");
  context.lineWidth = ratio * 0.6;
  context.beginPath();
  context.moveTo(anchor.x * ratio, anchor.y * ratio);
  context.lineTo(nearest(anchor.x, box.x, box.width) * ratio, nearest(anchor.y, box.y, box.height) * ratio);
  context.stroke();
}

/** The labels of one picture. */
export class Labels {
  private readonly wanted: Label[] = [];
  private readonly spared: Box[] = [];

  constructor(private readonly lens: Lens) {}

  add(place: Place, text: string, style: LabelStyle): void {
    const pixel = this.pixelOf(place);
    const short = text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT - 1)}…` : text;
    if (this.lens.contains(pixel)) this.wanted.push({ ...style, text: short, anchors: [pixel] });
  }

  /** Keeps labels off a capsule of `radius` pixels, unless it is so large that they would have nowhere to go. */
  spare(a: Vec3, b: Vec3, radius: number): void {
    const [from, to] = [this.lens.toPixel(a), this.lens.toPixel(b)];
    if (!from || !to || radius > LARGEST_SPARED) return;
    const [x, y] = [Math.min(from.x, to.x) - radius, Math.min(from.y, to.y) - radius];
    this.spared.push({
      x,
      y,
      width: Math.abs(from.x - to.x) + 2 * radius,
      height: Math.abs(from.y - to.y) + 2 * radius,
    });
  }

  /** At any one of the places, by preference low and right of the middle, where bodies' names are not. */
  addAlong(places: readonly Place[], text: string, style: LabelStyle): void {
    const { lens } = this;
    const offCentre = ({ x, y }: Pixel): number => Math.hypot(x - lens.width * 0.7, y - lens.height * 0.7);
    const anchors = places
      .map((place) => this.pixelOf(place))
      .filter((pixel) => lens.contains(pixel))
      .sort((a, b) => offCentre(a) - offCentre(b));
    this.wanted.push({ ...style, text, gap: 3, below: true, anchors });
  }

  /** Draws those that fit, clear of one another and of `covered`, and gives their texts. */
  draw(context: CanvasRenderingContext2D, ratio: number, covered: readonly Box[]): string[] {
    if (sprites.size > MOST_KEPT || widths.size > 8 * MOST_KEPT) forgetLabels();
    context.font = LABEL_FONT;
    const picture = { x: 0, y: 0, width: this.lens.width, height: this.lens.height };
    const placed = layOut(this.wanted, (label) => widthOf(context, label), picture, [
      ...covered,
      ...this.spared,
    ]);
    for (const each of placed) if (each.moved) lead(context, each, ratio);
    for (const each of placed) {
      context.drawImage(
        spriteOf(each, ratio),
        Math.round(each.box.x * ratio),
        Math.round(each.box.y * ratio),
      );
    }
    return placed.map(({ label }) => label.text);
  }

  private pixelOf(place: Place): Pixel | undefined {
    return this.lens.toPixel(this.lens.toScene(place));
  }
}
