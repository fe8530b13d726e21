// The rows that set a debugger log beside a resolve capture: where the sphere is against each floor that either
// run stood on, which planes each accepted, and how often each test ran.
import type { Plane } from "@dreamscope/core";
import { fixed } from "@dreamscope/geometry";
import type { CollisionSummary } from "../collision/summary";
import type { Mover } from "./mover";
import { COUNT, EXACT, isLevel, LENGTH, listOf, PLANE, type Quantity, signed } from "./quantities";
import { type Row, rowOf } from "./row";

export interface CollisionSide extends CollisionSummary {
  readonly mover: Mover;
}

/** Metres. Retail writes the floor at 94 as 93.9998. */
const SAME_PLANE = 0.005;
/** A walk over open ground touches thousands of planes, and a table can show a few. */
const MOST_PLANES = 4;
const MOST_TAGS = 12;

const HEIGHT: Quantity<number> = { ...LENGTH, show: (metres) => `${signed(metres, 3)} m` };
const isSame = (a: Plane, b: Plane): boolean => PLANE.agree(a, b, SAME_PLANE);

const commonestPlanes = ({ planes }: CollisionSide): Plane[] =>
  planes.slice(0, MOST_PLANES).map(({ plane }) => plane);

function floorsOf(a: CollisionSide, b: CollisionSide): Plane[] {
  const floors = [...commonestPlanes(a), ...commonestPlanes(b)].filter(({ normal }) => isLevel(normal));
  return floors
    .filter((floor, index) => floors.findIndex((other) => isSame(floor, other)) === index)
    .sort((one, other) => one.d - other.d);
}

export function collisionRows(a: CollisionSide, b: CollisionSide, tolerance: number): Row[] {
  const row = <Value>(
    group: string,
    label: string,
    quantity: Quantity<Value>,
    read: (side: CollisionSide) => Value | undefined,
  ) => rowOf(group, label, quantity, read(a), read(b), tolerance);

  function floorRows(floor: Plane): Row[] {
    const name = `floor at Z ${fixed(-floor.d, 2)}`;
    const above = (z?: number, reach?: number) =>
      z === undefined || reach === undefined ? undefined : z + reach + floor.d;
    const accepted = ({ planes }: CollisionSide) =>
      planes.length > 0 ? planes.some(({ plane }) => isSame(plane, floor)) : undefined;
    return [
      ...row("Floors", `Centre against the ${name}`, HEIGHT, ({ mover }) => above(mover.z, 0)),
      ...row("Floors", `Top against the ${name}`, HEIGHT, ({ mover }) => above(mover.z, mover.radius)),
      ...row("Floors", `Ever stood on the ${name}`, EXACT, accepted),
    ];
  }

  const tags = new Map(
    [a, b].flatMap((side) => side.tags.slice(0, MOST_TAGS)).map(({ tag, name }) => [tag, name]),
  );
  return [
    ...floorsOf(a, b).flatMap(floorRows),
    ...row("Whole run", "Distinct contact planes", COUNT, ({ planes }) => planes.length || undefined),
    ...row("Whole run", "Commonest planes", listOf(PLANE), (side) => side.planes[0] && commonestPlanes(side)),
    ...row("Whole run", "Resolves", COUNT, ({ rises }) => rises.total || undefined),
    ...[...tags].flatMap(([tag, name]) =>
      row(
        "Whole run",
        `${tag}${name ? ` ${name}` : ""} hits`,
        COUNT,
        (side) => side.tags.find((each) => each.tag === tag)?.hits,
      ),
    ),
  ];
}
