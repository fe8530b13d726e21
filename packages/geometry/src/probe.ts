import {
  type Draft,
  distanceBetween,
  formatPolygonId,
  isFiniteVec,
  length,
  type Place,
  subtract,
  type Vec3,
} from "@dreamscope/core";
import { closestOnFace, distanceToPlane, FLOOR_Z, LANDING_Z, UP } from "./polygon";
import { distanceToBounds, pointInLandblock, type Scene, type Solid, type Surface, solidsOf } from "./scene";
import {
  crossedEdge,
  dropOnPlane,
  EPSILON,
  gapToPlane,
  hitsWalkable,
  nearestWalkable,
  overlapsPlane,
  type Sphere,
} from "./sphere";
import { triangleUnder, waterDepthAt } from "./terrain";
import { transformDirection, transformPoint } from "./transform";
import { fixed, metres } from "./wording";

export interface ProbeSphere {
  /** Landblock-local. With no cell, it is taken to be in each solid's own landblock. */
  readonly centre: Place;
  readonly radius: number;
  /** A body that is landing takes steeper slopes than one on walkable ground. */
  readonly airborne?: boolean;
}

/** Points are in the landblock's frame, ready to draw. */
export interface Nearest {
  readonly surface: Surface;
  readonly distance: number;
  readonly gap: number;
  readonly insideEdges: boolean;
  readonly overlapsSphere: boolean;
  /** Where the centre meets the plane, straight above or below it. */
  readonly dropped: Vec3;
  readonly crossed?: {
    readonly index: number;
    readonly from: Vec3;
    readonly to: Vec3;
    readonly normal: Vec3;
    readonly outside: number;
  };
}

export interface Probe {
  readonly solid: Solid;
  readonly world: Vec3;
  readonly local: Vec3;
  readonly nearest?: Nearest;
  /** The floor that the client would pick, which need not be the nearest by plane. */
  readonly accepted?: Surface;
  /** One sentence on why the nearest polygon is accepted or refused. */
  readonly verdict: string;
}

function measure(solid: Solid, surface: Surface, sphere: Sphere, up: Vec3): Nearest {
  const { plane } = surface.local;
  const out = (point: Vec3) => transformPoint(solid.transform, point);
  const crossed = crossedEdge(surface.local, sphere.centre, up);
  return {
    surface,
    distance: distanceToPlane(plane, sphere.centre),
    gap: gapToPlane(plane, sphere),
    insideEdges: !crossed,
    overlapsSphere: overlapsPlane(plane, sphere),
    dropped: out(dropOnPlane(plane, sphere.centre, up) ?? sphere.centre),
    crossed: crossed && {
      index: crossed.index,
      from: out(crossed.edge.from),
      to: out(crossed.edge.to),
      normal: transformDirection(solid.transform, crossed.normal),
      outside: crossed.outside,
    },
  };
}

/** Positions are logged to four decimals, so a resting sphere is this near to a gap of 0. */
const RESTING_GAP = 2 * EPSILON;

function reasonFor(nearest: Nearest, hit: boolean, sphere: Sphere): string {
  const { gap, distance, crossed, overlapsSphere, surface } = nearest;
  const edge = crossed && `its centre lies ${metres(crossed.outside)} outside edge ${crossed.index}`;
  if (hit)
    return `the sphere reaches ${metres(-gap)} through it${edge ? `, although ${edge}` : " and its centre lies inside the edges"}`;
  if (overlapsSphere) {
    const miss = length(subtract(closestOnFace(surface.local, sphere.centre), sphere.centre)) - sphere.radius;
    return `the sphere cuts its plane but passes ${metres(Math.max(0, miss))} clear of the polygon${edge ? `, as ${edge}` : ""}`;
  }
  const plane =
    gap < RESTING_GAP
      ? "the sphere only touches its plane, which is not an overlap"
      : `the sphere is ${metres(gap)} ${distance < 0 ? "below" : "above"} its plane`;
  return edge ? `${plane}, and ${edge}` : plane;
}

function verdictOn(nearest: Nearest, hits: readonly Surface[], sphere: Sphere): string {
  const hit = hits.includes(nearest.surface);
  const [other] = hit ? [] : hits;
  const instead = other ? `; polygon ${formatPolygonId(other.id)} is accepted instead` : "";
  const name = formatPolygonId(nearest.surface.id);
  return `Polygon ${name} is ${hit ? "accepted" : "refused"}: ${reasonFor(nearest, hit, sphere)}${instead}.`;
}

/** The walkable query of a sphere whose centre is in the solid's own frame, as logs give it. */
function probeLocal(solid: Solid, sphere: Sphere, allowance: number = FLOOR_Z): Probe {
  const up = transformDirection(solid.inverse, UP);
  const base = { solid, local: sphere.centre, world: transformPoint(solid.transform, sphere.centre) };
  const faces = solid.surfaces.map((surface) => ({ ...surface.local, surface }));
  const surface = nearestWalkable(faces, sphere.centre, allowance, up)?.surface;
  if (!surface) {
    const verdict = `No candidate: none of its ${faces.length} polygons is level enough (normal z above ${fixed(allowance, 4)}).`;
    return { ...base, verdict };
  }
  const nearest = measure(solid, surface, sphere, up);
  const hits = solid.surfaces.filter(({ local }) => hitsWalkable(local, sphere, allowance, up));
  const accepted = hits.includes(surface) ? surface : hits[0];
  return { ...base, nearest, accepted, verdict: verdictOn(nearest, hits, sphere) };
}

/** The client holds terrain against the sphere's lowest point, and lets that sink into water. */
function probeTerrain(solid: Solid, { centre, radius }: Sphere, allowance: number): Probe[] {
  const surface = triangleUnder(solid, centre);
  if (!surface) return [];
  const { plane } = surface;
  const depth = waterDepthAt(solid, centre);
  const gap = distanceToPlane(plane, { ...centre, z: centre.z - radius }) + depth;
  const overlapsSphere = gap < -EPSILON;
  const levelEnough = plane.normal.z > allowance;
  const dropped = dropOnPlane(plane, centre) ?? centre;
  const distance = distanceToPlane(plane, centre);
  const nearest = { surface, distance, gap, insideEdges: true, overlapsSphere, dropped };
  const ground = depth > 0 ? `the bed of the water, ${metres(depth)} under it` : "it";
  const lowest =
    Math.abs(gap) < RESTING_GAP
      ? `only touches ${ground}`
      : `is ${metres(Math.abs(gap))} ${gap < 0 ? "below" : "above"} ${ground}`;
  const accepted = overlapsSphere && levelEnough ? surface : undefined;
  const steep = levelEnough ? "" : `it is too steep (normal z ${fixed(plane.normal.z, 4)}), and `;
  const verdict = `Polygon ${formatPolygonId(surface.id)} is ${accepted ? "accepted" : "refused"}: ${steep}the sphere's lowest point ${lowest}.`;
  return [{ solid, world: centre, local: centre, nearest, accepted, verdict }];
}

/** The walkable query against each cell, each placed object, and then the ground under the centre. */
export function probeSphere(scene: Scene, { centre, radius, airborne }: ProbeSphere): Probe[] {
  const allowance = airborne ? LANDING_Z : FLOOR_Z;
  return solidsOf(scene).flatMap((solid) => {
    const world = pointInLandblock(solid.cell, centre);
    if (solid.kind === "terrain") return probeTerrain(solid, { centre: world, radius }, allowance);
    return {
      ...probeLocal(solid, { centre: transformPoint(solid.inverse, world), radius }, allowance),
      world,
    };
  });
}

/** How far from a cell a sphere may be that a log prints in the cell's frame. */
const QUERY_REACH = 3;

/**
 * Logs print a sphere's centre in a cell's frame. For a point that is near no geometry when taken as
 * landblock-local, this gives the places that it would be in the frames of the cells that it is then near,
 * nearest first. Cells that share a frame give one place. It is empty for a point that makes sense as it is.
 */
export function cellLocalReadings(scene: Scene, point: Place): Place[] {
  const { x, y, z } = point;
  if (solidsOf(scene).some((solid) => distanceToBounds(solid, point) <= QUERY_REACH)) return [];
  const readings = scene.cells
    .map((solid) => {
      const place = { cell: solid.cell, ...transformPoint(solid.transform, { x, y, z }) };
      return { place, away: distanceToBounds(solid, place) };
    })
    .filter(({ away }) => away <= QUERY_REACH)
    .sort((a, b) => a.away - b.away)
    .map(({ place }) => place);
  return readings.filter(
    (place, index) => readings.findIndex((other) => distanceBetween(place, other) < EPSILON) === index,
  );
}

export interface RecheckedFigure {
  readonly label: string;
  /** Undefined where the log does not say, or we found no polygon. */
  readonly recorded: string | undefined;
  readonly ours: string | undefined;
  readonly disagrees: boolean;
}

/** Logs round the centre and the distance to four decimals each. */
const LOGGED_TOLERANCE = 0.001;

function compare<Value>(
  label: string,
  recorded: Value | undefined,
  ours: Value | undefined,
  show: (value: Value) => string,
  agree: (a: Value, b: Value) => boolean = Object.is,
): RecheckedFigure {
  return {
    label,
    recorded: recorded === undefined ? undefined : show(recorded),
    ours: ours === undefined ? undefined : show(ours),
    disagrees: recorded !== undefined && ours !== undefined && !agree(recorded, ours),
  };
}

/** A client's own verdict beside ours for the same sphere; undefined without its cell's dump or a radius. */
export function recheckQuery(
  scene: Scene,
  query: Draft<"query">,
): { probe: Probe; rows: RecheckedFigure[] } | undefined {
  const solid = scene.cells.find(({ cell }) => cell === query.cell);
  if (!solid || query.radius === undefined || !isFiniteVec(query.centre)) return undefined;
  const probe = probeLocal(solid, { centre: query.centre, radius: query.radius }, query.allowance);
  const { nearest } = probe;
  const yesNo = (value: boolean) => (value ? "yes" : "no");
  const length4 = (value: number) => `${fixed(value, 4)} m`;
  const close = (a: number, b: number) => Math.abs(a - b) <= LOGGED_TOLERANCE;
  const rows = [
    compare("Candidate", query.found, nearest !== undefined, yesNo),
    compare("Polygon", query.polygon, nearest?.surface.id, formatPolygonId),
    compare("Distance", query.distance, nearest?.distance, length4, close),
    compare("Gap", query.gap, nearest?.gap, length4, close),
    compare("Overlaps", query.overlapsSphere, nearest?.overlapsSphere, yesNo),
    compare("Inside edges", query.insideEdges, nearest?.insideEdges, yesNo),
  ];
  return { probe, rows };
}
