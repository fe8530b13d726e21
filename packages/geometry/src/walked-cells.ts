// What a recording itself knows of indoor cells: where anyone has stood in each, and which lead to which.
import {
  type CellId,
  distanceBetween,
  type Guid,
  isFiniteVec,
  isIndoors,
  isValidCell,
  PhysicsState,
  type Place,
  type Vec3,
  vec,
  type WorldEvent,
} from "@dreamscope/core";
import { type Bounds, boundsOf } from "./scene";

export interface WalkedCell {
  readonly cell: CellId;
  /** The first place of the feet in each cubic metre, landblock-local. */
  readonly footprints: readonly Vec3[];
  readonly bounds: Bounds;
  /** The convex outline of the footprints, anticlockwise from above. Cells are convex, so all of it is in the cell. */
  readonly outline: readonly Vec3[];
  /** Cells that someone was in just before or after this one. */
  readonly neighbours: readonly CellId[];
}

export interface WalkedCells {
  /** Takes events in order. Modelled places are not counted. */
  add(events: readonly WorldEvent[]): void;
  /** In the order of their ids. */
  cells(): WalkedCell[];
}

/** The types of event that `add` needs. */
export const WALKING_EVENTS = ["position", "command", "body", "physics"] as const;

/** A body seen farther than this from its last place may have passed through other cells. */
const LONGEST_STEP = 5;
/** A room of 10 m has 100. This bounds what a wild log can cost. */
const MOST_FOOTPRINTS = 1000;

function convexOutline(points: readonly Vec3[]): Vec3[] {
  const sorted = points.toSorted((a, b) => a.x - b.x || a.y - b.y);
  const half = (ordered: readonly Vec3[]): Vec3[] => {
    const kept: Vec3[] = [];
    for (const point of ordered) {
      for (let [a, b] = kept.slice(-2); a && b; [a, b] = kept.slice(-2)) {
        if ((b.x - a.x) * (point.y - a.y) > (b.y - a.y) * (point.x - a.x)) break;
        kept.pop();
      }
      kept.push(point);
    }
    return kept.slice(0, -1);
  };
  return sorted.length < 3 ? sorted : [...half(sorted), ...half(sorted.toReversed())];
}

export function trackWalkedCells(): WalkedCells {
  const cells = new Map<CellId, { footprints: Map<string, Vec3>; neighbours: Set<CellId> }>();
  const lastPlaces = new Map<Guid, Place>();
  const missiles = new Set<Guid>();

  function visit(guid: Guid, place: Place, teleported: boolean): void {
    const before = lastPlaces.get(guid);
    lastPlaces.set(guid, place);
    if (isIndoors(place.cell)) {
      const walked = cells.get(place.cell) ?? { footprints: new Map(), neighbours: new Set() };
      cells.set(place.cell, walked);
      const key = `${Math.floor(place.x)} ${Math.floor(place.y)} ${Math.round(place.z)}`;
      if (!walked.footprints.has(key) && walked.footprints.size < MOST_FOOTPRINTS)
        walked.footprints.set(key, vec(place.x, place.y, place.z));
    }
    if (!before || teleported || before.cell === place.cell || distanceBetween(before, place) > LONGEST_STEP)
      return;
    cells.get(place.cell)?.neighbours.add(before.cell);
    cells.get(before.cell)?.neighbours.add(place.cell);
  }

  function add(event: WorldEvent): void {
    if (event.type === "physics" && event.state & PhysicsState.Missile) missiles.add(event.guid);
    else if (event.type === "physics") missiles.delete(event.guid);
    if (event.type !== "position" && event.type !== "command" && event.type !== "body") return;
    const { guid, place } = event;
    if (event.provenance === "modelled" || missiles.has(guid)) return;
    if (!isValidCell(place.cell) || !isFiniteVec(place)) return;
    // What is only ever created may be a torch on a wall.
    if (event.type !== "command" && event.cause === "create") return void lastPlaces.delete(guid);
    if (event.type === "body" ? event.contact === false : event.grounded === false) return;
    if (event.type === "position" && event.gate === "Rejected") return;
    visit(guid, place, event.type === "position" && event.teleportAdvanced === true);
  }

  return {
    add(events) {
      for (const event of events) add(event);
    },
    cells: () =>
      [...cells]
        .sort(([a], [b]) => a - b)
        .flatMap(([cell, walked]) => {
          const footprints = [...walked.footprints.values()];
          const bounds = boundsOf(footprints);
          const neighbours = [...walked.neighbours].sort((a, b) => a - b);
          return bounds ? [{ cell, footprints, bounds, outline: convexOutline(footprints), neighbours }] : [];
        }),
  };
}
