import {
  type CellId,
  type Draft,
  formatId,
  formatPolygonId,
  landblockOf,
  NO_CELL,
  offsetBetween,
  type Place,
  type Plane,
  type Polygon,
  type Vec3,
  ZERO,
} from "@dreamscope/core";
import { classOf, type Face, flawOf, type PolygonClass } from "./polygon";
import { invertRigid, type Matrix, transformPlane, transformPoint } from "./transform";

export type Geometry = Draft<"cell" | "object" | "placement">;

export interface Owner {
  /** `terrain` is one outdoor cell's two triangles. An `entity` is a door or fixture, and its id is its GUID. */
  readonly kind: "cell" | "object" | "terrain" | "entity";
  readonly id: number;
  /** The cell itself, or one in the landblock where the object stands. */
  readonly cell: CellId;
  /** The game's data places one model many times. This counts them within the landblock, or an entity's parts, from 1. */
  readonly instance?: number;
  /** An entity's own. */
  readonly name?: string;
}

/** A polygon in its landblock's frame. */
export interface Surface extends Face {
  /** Unique in the whole world. */
  readonly key: string;
  readonly owner: Owner;
  readonly id: number;
  readonly class: PolygonClass;
  /** As the dump has it, in its owner's frame. */
  readonly local: Polygon;
}

export interface Portal {
  /** `NO_CELL` for outdoors. */
  readonly to: CellId;
  readonly exactMatch: boolean;
  /** The side of the opening's plane on which this cell lies. */
  readonly side: "positive" | "negative";
  /** Absent when the dump lacks the polygon, or it is flawed. */
  readonly opening?: Surface;
}

export interface Bounds {
  readonly min: Vec3;
  readonly max: Vec3;
}

/** An indoor cell, an object that has been placed, or an outdoor cell's ground. */
export interface Solid extends Owner {
  /** One from a link has only the few polygons that the link holds. */
  readonly source: "dump" | "game-data" | "link";
  readonly transform: Matrix;
  readonly inverse: Matrix;
  /** The sound collision polygons, in the dump's order. */
  readonly surfaces: readonly Surface[];
  readonly flawed: readonly { readonly id: number; readonly flaw: string }[];
  readonly portals: readonly Portal[];
  readonly bounds: Bounds | undefined;
  /** A cell of the game's data holds the points that are behind none of these. */
  readonly volume?: readonly Plane[];
  /** The outer shell of a building, which stops only those who are outdoors. */
  readonly isBuilding?: boolean;
  /** Which corners of an outdoor cell are water: south-west, south-east, north-east, north-west. */
  readonly wetCorners?: readonly boolean[];
}

/** A placed object that collides as an upright cylinder, whose `centre` is that of its bottom, or as a sphere. */
export interface RoundObstacle {
  readonly owner: Owner;
  readonly centre: Vec3;
  readonly radius: number;
  /** Absent for a sphere. */
  readonly height?: number;
}

/** What a body can collide with. Each solid is in the frame of its own landblock. */
export interface Scene {
  readonly cells: readonly Solid[];
  readonly objects: readonly Solid[];
  readonly terrain: readonly Solid[];
  readonly roundObstacles: readonly RoundObstacle[];
  /** Objects that stand nowhere yet: no query meets them. */
  readonly unplaced: readonly Draft<"object">[];
}

export type Obstacles = Pick<Scene, "objects" | "roundObstacles">;

const PortalFlag = { ExactMatch: 1, Side: 2 } as const;

export const solidsOf = (scene: Scene): Solid[] => [...scene.cells, ...scene.objects, ...scene.terrain];

/** Such as `0xA9B40143`, or `0x01000A2B#2` for the second of that model in its landblock. */
export const formatOwner = ({ id, instance }: Pick<Owner, "id" | "instance">): string =>
  instance === undefined ? formatId(id) : `${formatId(id)}#${instance}`;

export const describeOwner = (owner: Pick<Owner, "kind" | "id" | "instance" | "name">): string =>
  `${owner.name ?? owner.kind} ${formatOwner(owner)}`;

export const describeSurface = (surface: Surface): string =>
  `${surface.class === "portal" ? "portal " : ""}polygon ${formatPolygonId(surface.id)} of ${describeOwner(surface.owner)}`;

/** The place in the frame of the landblock that holds `cell`. */
export const pointInLandblock = (cell: CellId, place: Place): Vec3 => offsetBetween({ cell, ...ZERO }, place);

export function boundsOf(points: readonly Vec3[]): Bounds | undefined {
  const [first] = points;
  if (!first) return undefined;
  const min = { x: first.x, y: first.y, z: first.z };
  const max = { ...min };
  for (const { x, y, z } of points) {
    min.x = Math.min(min.x, x);
    min.y = Math.min(min.y, y);
    min.z = Math.min(min.z, z);
    max.x = Math.max(max.x, x);
    max.y = Math.max(max.y, y);
    max.z = Math.max(max.z, z);
  }
  return { min, max };
}

/** Whether the box about `a` and `b`, grown by `margin`, meets the solid's. */
export function isNear({ bounds }: Solid, a: Vec3, b: Vec3, margin: number): boolean {
  if (!bounds) return false;
  const { min, max } = bounds;
  return (
    Math.max(a.x, b.x) + margin >= min.x &&
    Math.min(a.x, b.x) - margin <= max.x &&
    Math.max(a.y, b.y) + margin >= min.y &&
    Math.min(a.y, b.y) - margin <= max.y &&
    Math.max(a.z, b.z) + margin >= min.z &&
    Math.min(a.z, b.z) - margin <= max.z
  );
}

/** 0 within the solid's box; infinite for a solid with no sound polygon. */
export function distanceToBounds({ cell, bounds }: Pick<Solid, "cell" | "bounds">, place: Place): number {
  if (!bounds) return Number.POSITIVE_INFINITY;
  const point = pointInLandblock(cell, place);
  const beyond = (axis: keyof Vec3) =>
    Math.max(bounds.min[axis] - point[axis], point[axis] - bounds.max[axis], 0);
  return Math.hypot(beyond("x"), beyond("y"), beyond("z"));
}

const keyOf = (owner: Owner): string =>
  owner.instance === undefined
    ? formatOwner(owner)
    : `${formatId(landblockOf(owner.cell), 4)}/${formatOwner(owner)}`;

function surfaceOf(owner: Owner, transform: Matrix, local: Polygon, key: string): Surface {
  const plane = transformPlane(transform, local.plane);
  const vertices = local.vertices.map((vertex) => transformPoint(transform, vertex));
  return {
    key,
    owner,
    id: local.id,
    class: classOf(plane),
    plane,
    vertices,
    local,
  };
}

export function solidOf(
  owner: Owner,
  source: Solid["source"],
  polygons: readonly Polygon[],
  transform: Matrix,
  inverse: Matrix = invertRigid(transform),
): Solid {
  const surfaces: Surface[] = [];
  const flawed: { id: number; flaw: string }[] = [];
  const key = keyOf(owner);
  polygons.forEach((polygon, index) => {
    const surface = surfaceOf(owner, transform, polygon, `${key}/${index}`);
    const flaw = flawOf(surface);
    if (flaw) flawed.push({ id: polygon.id, flaw });
    else surfaces.push(surface);
  });
  const bounds = boundsOf(surfaces.flatMap((surface) => surface.vertices));
  return { ...owner, source, transform, inverse, surfaces, flawed, portals: [], bounds };
}

export function cellSolid(
  {
    cell,
    transform,
    inverse,
    polygons,
    visiblePolygons,
    portals,
  }: Omit<Draft<"cell">, "type" | "visibleCells">,
  source: Solid["source"],
): Solid {
  const owner: Owner = { kind: "cell", id: cell, cell };
  const visible = new Map(visiblePolygons.map((polygon) => [polygon.id, polygon]));
  return {
    ...solidOf(owner, source, polygons, transform, inverse),
    portals: portals.map(({ to, polygon, flags }, index): Portal => {
      const local = visible.get(polygon);
      const surface = local && surfaceOf(owner, transform, local, `${keyOf(owner)}/portal-${index}`);
      return {
        to,
        exactMatch: (flags & PortalFlag.ExactMatch) !== 0,
        side: flags & PortalFlag.Side ? "positive" : "negative",
        opening: surface && !flawOf(surface) ? { ...surface, class: "portal" } : undefined,
      };
    }),
  };
}

/** The scene of a recording's dumps. Of two dumps of one cell or object, or two placements of one object, the later holds. */
export function buildScene(geometry: readonly Geometry[]): Scene {
  const cells = new Map<CellId, Draft<"cell">>();
  const models = new Map<number, Draft<"object">>();
  const placements = new Map<number, Draft<"placement">>();
  for (const event of geometry) {
    if (event.type === "cell") cells.set(event.cell, event);
    else if (event.type === "object") models.set(event.object, event);
    else placements.set(event.object, event);
  }
  const [anyCell = NO_CELL] = cells.keys();
  const objects = [...models.values()].flatMap(({ object, polygons }) => {
    const placement = placements.get(object);
    if (!placement) return [];
    const owner: Owner = { kind: "object", id: object, cell: placement.cell || anyCell };
    return [solidOf(owner, "dump", polygons, placement.transform)];
  });
  return {
    cells: [...cells.values()].sort((a, b) => a.cell - b.cell).map((cell) => cellSolid(cell, "dump")),
    objects,
    terrain: [],
    roundObstacles: [],
    unplaced: [...models.values()].filter(({ object }) => !placements.has(object)),
  };
}
