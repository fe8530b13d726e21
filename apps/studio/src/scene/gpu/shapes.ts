import type { Vec3 } from "@dreamscope/core";
import { rgbOf } from "../paint/palette";
import type { Tint } from "../paint/pen";
import type { Batch } from "./batch";

function putTint(data: Float32Array, at: number, { colour, opacity = 1 }: Tint): void {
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
export function capsule({ rows }: Batch, a: Vec3, b: Vec3, tint: Tint, pixels: number, style: number): void {
  const at = rows.add();
  put(rows.data, at, a);
  put(rows.data, at + 3, b);
  putTint(rows.data, at + 6, tint);
  rows.data[at + 10] = pixels;
  rows.data[at + 11] = style;
}

/** A convex polygon. */
export function fan({ rows }: Batch, corners: readonly Vec3[], tint: Tint): void {
  for (let index = 2; index < corners.length; index++) {
    for (const corner of [corners[0], corners[index - 1], corners[index]]) {
      const at = rows.add();
      put(rows.data, at, corner as Vec3);
      putTint(rows.data, at + 3, tint);
    }
  }
}
