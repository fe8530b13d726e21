import { type Place, type Vec3, vec } from "@dreamscope/core";
import { shifted } from "./pen";

export function circle(centre: Place, radius: number, corners: number): Place[] {
  return Array.from({ length: corners }, (_, index) => {
    const angle = (2 * Math.PI * index) / corners;
    return shifted(centre, radius * Math.cos(angle), radius * Math.sin(angle), 0);
  });
}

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
