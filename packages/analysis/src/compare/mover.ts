import {
  type EventOf,
  isFiniteVec,
  NO_CELL,
  type Place,
  type Plane,
  vec,
  type World,
  type WorldEvent,
} from "@dreamscope/core";
import {
  moverSpheres,
  type Scene,
  type Solid,
  transformDirection,
  transformPoint,
  UP,
} from "@dreamscope/geometry";
import { isLevel } from "./quantities";

/** The local player's foot sphere, whether a run logs it as a query in a cell or as a resolve. */
export interface Mover {
  readonly sphereFrom?: EventOf<"query" | "resolve">;
  /** Landblock-local. A query has one only where the dumps say how its cell stands. */
  readonly centre?: Place;
  readonly local?: Place;
  readonly z?: number;
  readonly localZ?: number;
  readonly radius?: number;
  readonly planeFrom?: EventOf<"contact" | "resolve">;
  readonly plane?: Plane;
  readonly transit?: EventOf<"transit">;
}

function newest<Event extends WorldEvent>(events: Iterable<Event | undefined>): Event | undefined {
  let found: Event | undefined;
  for (const event of events) if (event && event.frame >= (found?.frame ?? 0)) found = event;
  return found;
}

/** A query that names no cell can still be placed when all the cells share one frame, as a building's do. */
function solidOf({ cells }: Scene, cell: number | undefined): Solid | undefined {
  if (cell) return cells.find((solid) => solid.cell === cell);
  const [first] = cells;
  return cells.every(({ transform }) => transform.every((value, at) => value === first?.transform[at]))
    ? first
    : undefined;
}

type Sphere = Pick<Mover, "centre" | "local" | "z" | "localZ">;

/** A breakpoint may print only the centre's height. That is enough in a cell that stands upright. */
function queriedSphere({ cell, centre }: EventOf<"query">, scene: Scene): Sphere {
  const solid = solidOf(scene, cell);
  const whole = isFiniteVec(centre);
  const placed = solid && {
    cell: solid.cell,
    ...transformPoint(solid.transform, whole ? centre : vec(0, 0, centre.z)),
  };
  if (whole) return { centre: placed, local: { cell: NO_CELL, ...centre }, z: placed?.z, localZ: centre.z };
  if (Number.isNaN(centre.z)) return {};
  return {
    z: solid && isLevel(transformDirection(solid.transform, UP)) ? placed?.z : undefined,
    localZ: centre.z,
  };
}

function resolvedSphere({ to, radius }: EventOf<"resolve">, scene: Scene): Sphere {
  const [foot] = radius === undefined ? [] : moverSpheres(to, radius);
  if (!foot) return {};
  const solid = solidOf(scene, to.cell);
  const local = solid && { cell: NO_CELL, ...transformPoint(solid.inverse, foot.centre) };
  return { centre: { cell: to.cell, ...foot.centre }, local, z: foot.centre.z, localZ: local?.z };
}

export function moverOf(world: World, scene: Scene): Mover {
  const resolve = newest(Array.from(world.entities.values(), (entity) => entity.resolve));
  const sphereFrom = newest([...world.queries.values(), resolve]);
  const planeFrom = newest([world.newest.contact, resolve?.contactPlane && resolve]);
  return {
    sphereFrom,
    ...(sphereFrom?.type === "query"
      ? queriedSphere(sphereFrom, scene)
      : sphereFrom && resolvedSphere(sphereFrom, scene)),
    radius: sphereFrom?.radius ?? [...world.queries.values()].find((query) => query.radius)?.radius,
    planeFrom,
    plane: planeFrom?.type === "contact" ? planeFrom.plane : planeFrom?.contactPlane,
    transit: world.newest.transit,
  };
}
