// A session wanders over places that lie kilometres apart, and through dungeons that lie nowhere. So its map is a
// set of areas, each at a scale of its own, with the teleports between them.
import {
  distanceBetween,
  type Guid,
  isFiniteVec,
  isIndoors,
  isValidCell,
  landblockOf,
  type Place,
  type WorldEvent,
  worldPoint,
} from "@dreamscope/core";

export interface PathPoint {
  readonly frame: number;
  readonly place: Place;
}

/** A stretch that was travelled with no teleport. It has at least one point. */
export interface Leg {
  readonly points: readonly PathPoint[];
  /** False for the first, and for one that starts after a gap or a change of player. */
  readonly teleported: boolean;
}

export interface Area {
  /** The landblock, for legs that never come outdoors. */
  readonly indoorsOf?: number;
  /** Metres from the world's south-west corner. */
  readonly bounds: { west: number; east: number; south: number; north: number };
  readonly legs: Leg[];
}

export const PATH_EVENTS = ["player", "position", "command", "body"] as const;

/** A running player reports every few metres. Further than this, it did not walk. */
const LONGEST_STRIDE = 100;
const FIRST_SPACING = 1;
/** Beyond this many points, every other one goes and the spacing doubles. */
const MOST_POINTS = 4000;
/** Outdoor legs that come this near share an area. */
const SAME_AREA = 400;

const changesDungeon = (a: Place, b: Place): boolean =>
  isIndoors(a.cell) && isIndoors(b.cell) && landblockOf(a.cell) !== landblockOf(b.cell);

/** Follows `guid` or, without one, whoever is the player. */
export function trackPath(guid?: Guid): { add(events: readonly WorldEvent[]): void; legs(): Leg[] } {
  const legs: { points: PathPoint[]; teleported: boolean }[] = [];
  let [followed, spacing, count] = [guid, FIRST_SPACING, 0];
  let last: PathPoint | undefined;
  let hasBody = false;

  function thin(): void {
    spacing *= 2;
    for (const leg of legs)
      leg.points = leg.points.filter((_, index) => index % 2 === 0 || index === leg.points.length - 1);
    count = legs.reduce((sum, { points }) => sum + Math.max(points.length - 2, 0), 0);
  }

  function visit(point: PathPoint, teleported: boolean): void {
    const points = legs.at(-1)?.points ?? [];
    const jumped =
      last !== undefined &&
      (distanceBetween(last.place, point.place) > (teleported ? spacing : LONGEST_STRIDE) ||
        changesDungeon(last.place, point.place));
    const [before, newest] = [points.at(-2), points.at(-1)];
    if (!last || jumped || !newest) legs.push({ points: [point], teleported: jumped });
    else if (distanceBetween(newest.place, point.place) === 0) return;
    // The newest point follows the body until it is a spacing from the one before.
    else if (before && distanceBetween(before.place, newest.place) < spacing)
      points[points.length - 1] = point;
    else {
      points.push(point);
      if (++count > MOST_POINTS) thin();
    }
    last = point;
  }

  function add(event: WorldEvent): void {
    if (event.type === "player" && guid === undefined && event.guid !== followed)
      [followed, last, hasBody] = [event.guid, undefined, false];
    if (event.type !== "position" && event.type !== "command" && event.type !== "body") return;
    const { frame, place } = event;
    if (event.guid !== followed || !isValidCell(place.cell) || !isFiniteVec(place)) return;
    hasBody ||= event.type !== "position";
    const teleported = event.type === "position" && event.teleportAdvanced === true;
    // The server's echo lags behind the body, and would make the path double back.
    if (event.type === "position" && (event.gate === "Rejected" || (hasBody && !teleported))) return;
    visit({ frame, place }, teleported);
  }

  return {
    add(events) {
      for (const event of events) add(event);
    },
    legs: () => legs.map(({ points, teleported }) => ({ points: [...points], teleported })),
  };
}

function boundsOf({ points }: Leg): Area["bounds"] {
  const places = points.map(({ place }) => worldPoint(place));
  const [xs, ys] = [places.map(({ x }) => x), places.map(({ y }) => y)];
  return { west: Math.min(...xs), east: Math.max(...xs), south: Math.min(...ys), north: Math.max(...ys) };
}

const gapBetween = (a: Area["bounds"], b: Area["bounds"]): number =>
  Math.max(a.west - b.east, b.west - a.east, a.south - b.north, b.south - a.north);

/** In the order of their first visits. */
export function areasOf(legs: readonly Leg[]): Area[] {
  const areas: Area[] = [];
  for (const leg of legs) {
    const [first] = leg.points;
    const staysIn = first && leg.points.every(({ place }) => isIndoors(place.cell));
    const indoorsOf = staysIn ? landblockOf(first.place.cell) : undefined;
    const bounds = boundsOf(leg);
    const area = areas.find(
      (each) => each.indoorsOf === indoorsOf && (staysIn || gapBetween(each.bounds, bounds) < SAME_AREA),
    );
    if (!area) {
      areas.push({ indoorsOf, bounds, legs: [leg] });
      continue;
    }
    area.legs.push(leg);
    for (const side of ["west", "south"] as const)
      area.bounds[side] = Math.min(area.bounds[side], bounds[side]);
    for (const side of ["east", "north"] as const)
      area.bounds[side] = Math.max(area.bounds[side], bounds[side]);
  }
  return areas;
}
