import type { LaneCanvas } from "../Track";

const paths = new Map<string, Path2D>();

/** Fills a small shape, given as an SVG path, about the middle of the lane. */
export function drawShape({ pen, height }: LaneCanvas, path: string, x: number): void {
  const shape = paths.get(path) ?? new Path2D(path);
  paths.set(path, shape);
  pen.save();
  pen.translate(Math.round(x), height / 2);
  pen.fill(shape);
  pen.restore();
}
