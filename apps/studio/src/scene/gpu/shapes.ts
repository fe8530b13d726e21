import type { Vec3 } from "@dreamscope/core";
import { rgbOf } from "../paint/palette";
import type { Ink } from "../paint/pen";
import type { Batch } from "./batch";

function tint(data: Float32Array, at: number, { colour, opacity = 1 }: Ink): void {
  const { r, g, b } = rgbOf(colour);
  data[at] = r;
  data[at + 1] = g;
  data[at + 2] = b;
  data[at + 3] = opacity;
}

function put(data: Float32Array, at: number, { x, y, z }: Vec3): void {
  data[at] = x;
  data[at + 1] = y;
  data[at + 2] = z;
}

/** `pixels` is its radius. */
export function capsule({ rows }: Batch, a: Vec3, b: Vec3, ink: Ink, pixels: number, finish: number): void {
  const at = rows.add();
  put(rows.data, at, a);
  put(rows.data, at + 3, b);
  tint(rows.data, at + 6, ink);
  rows.data[at + 10] = pixels;
  rows.data[at + 11] = finish;
}

/** A convex polygon. */
export function fan({ rows }: Batch, corners: readonly Vec3[], ink: Ink): void {
  for (let index = 2; index < corners.length; index++) {
    for (const corner of [corners[0], corners[index - 1], corners[index]]) {
      const at = rows.add();
      put(rows.data, at, corner as Vec3);
      tint(rows.data, at + 3, ink);
    }
  }
}
