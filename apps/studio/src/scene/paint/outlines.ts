import { type Rotation, type Vec3, vec } from "@dreamscope/core";

/** Enough for a circle of this radius in pixels to look round, or for its sides to be dashes. */
export function sidesFor(pixels: number, dashed = false): number {
  const wanted = dashed ? pixels * 0.7 : 6 * Math.sqrt(pixels);
  return 2 ** Math.round(Math.log2(Math.min(Math.max(wanted, 16), 1024)));
}

const unitCircles = new Map<number, Vec3[]>();

export function circle({ x, y, z }: Vec3, radius: number, sides: number): Vec3[] {
  const turn = (2 * Math.PI) / sides;
  const unit =
    unitCircles.get(sides) ??
    Array.from({ length: sides }, (_, index) => vec(Math.cos(index * turn), Math.sin(index * turn), 0));
  unitCircles.set(sides, unit);
  return unit.map((corner) => vec(x + radius * corner.x, y + radius * corner.y, z));
}

/** The level part of the rotation's +Y. Core's `rotate` gives the same, with too much garbage for a crowd. */
export const forwardOf = ({ w, x, y, z }: Rotation): Vec3 =>
  vec(2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 0);

/** A level triangle that points along `ahead`. */
export function wedge({ x, y, z }: Vec3, ahead: Vec3, reach: number, halfWidth: number): Vec3[] {
  const [east, north] = [ahead.y * halfWidth, -ahead.x * halfWidth];
  return [
    vec(x + east, y + north, z),
    vec(x + ahead.x * reach, y + ahead.y * reach, z),
    vec(x - east, y - north, z),
  ];
}

export const raised = ({ x, y, z }: Vec3, by: number): Vec3 => ({ x, y, z: z + by });
