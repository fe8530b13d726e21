import type { Place, Vec3 } from "@dreamscope/core";
import type { Pixel, Projection } from "../camera/projection";
import { type Box, type Label, layOut } from "./label-layout";
import { drawLabels, widthOf } from "./label-text";
import type { LabelStyle } from "./pen";

const LARGEST_KEPT_CLEAR = 24;
const LONGEST_TEXT = 72;

/** The labels of one picture. */
export class Labels {
  private readonly wanted: Label[] = [];
  private readonly keptClear: Box[] = [];

  constructor(private readonly projection: Projection) {}

  add(place: Place, text: string, style: LabelStyle): void {
    const pixel = this.projection.toPixel(this.projection.toScene(place));
    const short = text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT - 1)}…` : text;
    if (this.projection.contains(pixel)) this.wanted.push({ ...style, text: short, anchors: [pixel] });
  }

  /** Keeps labels off a capsule of `radius` pixels, unless it is so large that they would have nowhere to go. */
  keepClear(a: Vec3, b: Vec3, radius: number): void {
    const [from, to] = [this.projection.toPixel(a), this.projection.toPixel(b)];
    if (!from || !to || radius > LARGEST_KEPT_CLEAR) return;
    const [x, y] = [Math.min(from.x, to.x) - radius, Math.min(from.y, to.y) - radius];
    this.keptClear.push({
      x,
      y,
      width: Math.abs(from.x - to.x) + 2 * radius,
      height: Math.abs(from.y - to.y) + 2 * radius,
    });
  }

  /** At any one of the points, by preference low and right of the middle, where bodies' names are not. */
  addAlong(points: readonly Vec3[], text: string, style: LabelStyle): void {
    const { projection } = this;
    const offCentre = ({ x, y }: Pixel): number =>
      (x - projection.width * 0.7) ** 2 + (y - projection.height * 0.7) ** 2;
    const anchors = points
      .map((point) => projection.toPixel(point))
      .filter((pixel) => projection.contains(pixel))
      .sort((a, b) => offCentre(a) - offCentre(b));
    this.wanted.push({ ...style, text, gap: 3, below: true, anchors });
  }

  /** Draws those that fit, clear of one another and of `covered`, and gives their texts. */
  draw(context: CanvasRenderingContext2D, covered: readonly Box[]): string[] {
    const picture = { x: 0, y: 0, width: this.projection.width, height: this.projection.height };
    const placed = layOut(this.wanted, (label) => widthOf(context, label), picture, [
      ...covered,
      ...this.keptClear,
    ]);
    drawLabels(context, placed);
    return placed.map(({ label }) => label.text);
  }
}
