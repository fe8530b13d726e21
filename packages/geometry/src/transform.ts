import { dot, type Plane, rotate, type Vec3, vec } from "@dreamscope/core";
import type { Pose } from "@dreamscope/game-data";

/** Sixteen values that act on row vectors, row by row, which is also the order that WebGL expects. */
export type Matrix = readonly number[];

const entry = (matrix: Matrix, index: number): number => matrix[index] ?? Number.NaN;

const column = (matrix: Matrix, i: number, v: Vec3): number =>
  v.x * entry(matrix, i) + v.y * entry(matrix, 4 + i) + v.z * entry(matrix, 8 + i);

export const transformDirection = (matrix: Matrix, v: Vec3): Vec3 =>
  vec(column(matrix, 0, v), column(matrix, 1, v), column(matrix, 2, v));

export const translationOf = (matrix: Matrix): Vec3 =>
  vec(entry(matrix, 12), entry(matrix, 13), entry(matrix, 14));

export function transformPoint(matrix: Matrix, point: Vec3): Vec3 {
  const { x, y, z } = transformDirection(matrix, point);
  return vec(x + entry(matrix, 12), y + entry(matrix, 13), z + entry(matrix, 14));
}

/** For a matrix that only turns and moves, as those of cells and placements do. */
export function transformPlane(matrix: Matrix, plane: Plane): Plane {
  const normal = transformDirection(matrix, plane.normal);
  return { normal, d: plane.d - dot(normal, translationOf(matrix)) };
}

/** The inverse of a matrix that only turns and moves. */
export function invertRigid(matrix: Matrix): number[] {
  const turn = [0, 1, 2].flatMap((i) => [entry(matrix, i), entry(matrix, 4 + i), entry(matrix, 8 + i), 0]);
  const back = transformDirection(turn, translationOf(matrix));
  return [...turn, -back.x, -back.y, -back.z, 1].map(Math.fround);
}

/** Turns by `yaw` degrees, anticlockwise seen from above, then moves to `origin`. */
export function poseMatrix(origin: Vec3, yaw: number): number[] {
  const radians = (yaw * Math.PI) / 180;
  const [cos, sin] = [Math.cos(radians), Math.sin(radians)];
  return [cos, sin, 0, 0, -sin, cos, 0, 0, 0, 0, 1, 0, origin.x, origin.y, origin.z, 1].map(Math.fround);
}

export const IDENTITY: Matrix = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

const matrixFrom = (axis: (unit: Vec3) => Vec3, origin: Vec3): number[] =>
  [axis(vec(1, 0, 0)), axis(vec(0, 1, 0)), axis(vec(0, 0, 1)), origin]
    .flatMap(({ x, y, z }, row) => [x, y, z, row === 3 ? 1 : 0])
    .map(Math.fround);

export const matrixOf = ({ origin, rotation }: Pose): number[] =>
  matrixFrom((unit) => rotate(rotation, unit), origin);

/** Applies `inner`, then `outer`. */
export const compose = (inner: Matrix, outer: Matrix): number[] =>
  matrixFrom(
    (unit) => transformDirection(outer, transformDirection(inner, unit)),
    transformPoint(outer, translationOf(inner)),
  );

/** Degrees in [0, 360), to a thousandth: float32 makes 180° into 179.999995°. */
export function yawOf(matrix: Matrix): number {
  const degrees = (Math.atan2(entry(matrix, 1), entry(matrix, 0)) * 180) / Math.PI;
  return (Math.round((degrees + 360) * 1000) % 360_000) / 1000;
}
