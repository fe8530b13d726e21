import { add, cross, scale, type Vec3, vec } from "./vector";

/** A unit quaternion. A body faces its local +Y. */
export interface Rotation {
  readonly w: number;
  readonly x: number;
  readonly y: number;
  readonly z: number;
}

export const FACING_NORTH: Rotation = { w: 1, x: 0, y: 0, z: 0 };

const RADIANS_PER_DEGREE = Math.PI / 180;

export function rotate(rotation: Rotation, v: Vec3): Vec3 {
  const twice = scale(cross(rotation, v), 2);
  return add(add(v, scale(twice, rotation.w)), cross(rotation, twice));
}

/** Degrees clockwise from north, in [0, 360). */
export function headingAlong(direction: Vec3): number {
  return (450 - Math.atan2(direction.y, direction.x) / RADIANS_PER_DEGREE) % 360;
}

export const headingOf = (rotation: Rotation): number => headingAlong(rotate(rotation, vec(0, 1, 0)));

export function facing(heading: number): Rotation {
  const half = (heading * RADIANS_PER_DEGREE) / 2;
  return { w: Math.fround(Math.cos(half)), x: 0, y: 0, z: Math.fround(0 - Math.sin(half)) };
}
