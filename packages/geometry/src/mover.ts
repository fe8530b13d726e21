import { add, dot, type Plane, scale, subtract, type Vec3, vec } from "@dreamscope/core";
import type { Sphere } from "./sphere";

export interface MoverSphere extends Sphere {
  readonly part: "foot" | "head";
}

/** The spheres that stand for a body with its feet at a point. It has a head only if it has a height. */
export function moverSpheres(feet: Vec3, radius: number, height = 0): MoverSphere[] {
  const foot: MoverSphere = { part: "foot", centre: add(feet, vec(0, 0, radius)), radius };
  return height > 0
    ? [foot, { part: "head", centre: add(feet, vec(0, 0, height - radius)), radius }]
    : [foot];
}

/** A move as the client bends it to follow the ground: a level step into a ramp becomes a climb. */
export const alongPlane = (plane: Plane, move: Vec3): Vec3 =>
  subtract(move, scale(plane.normal, dot(plane.normal, move)));
