// Holds one position against the geometry. It has at most one thing wrong with it, so one fault is one finding.
import { formatId, isIndoors, length, type Place, subtract, type Vec3, wrapOutdoors } from "@dreamscope/core";
import {
  cellHolds,
  centroidOf,
  closestOnFace,
  describeSurface,
  distanceOutside,
  facesCrossed,
  fixed,
  groundUnder,
  type Landblock,
  meshSurfaces,
  metres,
  type Solid,
} from "@dreamscope/geometry";

export type Misplacement = "below-ground" | "outside-cells" | "wrong-cell";

export interface PositionVerdict {
  /** What the geometry at hand could have shown. */
  readonly judged: readonly Misplacement[];
  /** `expected` and `found` finish "Expected the position to…" and "but…". */
  readonly wrong?: { readonly kind: Misplacement; readonly expected: string; readonly found: string };
}

/** Feet rest 5 mm above the ground, and a server's terrain is the client's to the millimetre. */
const GROUND_TOLERANCE = 0.25;
/** A sphere's centre never gets behind a wall. This allows for a body much smaller than a person. */
const WALL_TOLERANCE = 0.1;
/** A body may keep its cell while its sphere still reaches back into it. */
const PORTAL_TOLERANCE = 0.5;

const ALL: readonly Misplacement[] = ["below-ground", "outside-cells", "wrong-cell"];

const holderOf = ({ cells }: Landblock, centre: Vec3, tolerance?: number): Solid | undefined =>
  cells.find((cell) => cellHolds(cell, centre, tolerance));

/** The polygon or opening by which a line from the cell's middle to the point leaves the cell. */
function exitTowards(cell: Solid, point: Vec3) {
  const surfaces = meshSurfaces([cell]);
  return facesCrossed(surfaces, centroidOf(surfaces.flatMap(({ vertices }) => vertices)), point).at(-1);
}

function misplacedIndoors(
  landblock: Landblock,
  named: Solid,
  feet: Place,
  centre: Vec3,
): PositionVerdict["wrong"] {
  const outside = distanceOutside(named, centre);
  if (outside <= WALL_TOLERANCE) return undefined;
  const expected = `lie in its cell ${formatId(named.cell)}`;
  const elsewhere = (where: string): PositionVerdict["wrong"] =>
    outside > PORTAL_TOLERANCE
      ? { kind: "wrong-cell", expected, found: `it is ${metres(outside)} outside, ${where}` }
      : undefined;
  const holder = holderOf(landblock, centre) ?? holderOf(landblock, centre, WALL_TOLERANCE);
  if (holder) return elsewhere(`in ${formatId(holder.cell)}`);
  const exit = exitTowards(named, centre);
  if (exit?.class === "portal" && !landblock.hasAllCells)
    return elsewhere(`beyond ${describeSurface(exit)}, where no cell is loaded`);
  const ground = groundUnder(landblock.terrain, feet);
  if (ground && landblock.hasAllCells && feet.z > ground.z - GROUND_TOLERANCE && exit?.class !== "walkable")
    return elsewhere(`outdoors in ${formatId(wrapOutdoors(feet)?.cell ?? ground.cell)}`);
  if (exit?.class === "walkable" && !landblock.isDungeon) {
    const found = `it is ${metres(outside)} under ${describeSurface(exit)}, with no cell there`;
    return {
      kind: "below-ground",
      expected: `stand on the floor of its cell ${formatId(named.cell)}`,
      found,
    };
  }
  const beyond = exit && exit.class !== "portal" ? `, beyond ${describeSurface(exit)}` : "";
  const others = landblock.hasAllCells ? "any other" : "any other that is loaded";
  return {
    kind: "outside-cells",
    expected,
    found: `it is ${metres(outside)} outside${beyond}, and not in ${others}`,
  };
}

const isClearOfOpenings = ({ portals }: Solid, point: Vec3): boolean =>
  portals.every(
    ({ opening }) => !opening || length(subtract(closestOnFace(opening, point), point)) > PORTAL_TOLERANCE,
  );

function misplacedOutdoors(landblock: Landblock, feet: Place, centre: Vec3): PositionVerdict["wrong"] {
  const expected = `be outdoors, as its cell ${formatId(feet.cell)} says`;
  const holder = holderOf(landblock, centre);
  if (holder)
    return isClearOfOpenings(holder, centre)
      ? { kind: "wrong-cell", expected, found: `it is inside ${formatId(holder.cell)}` }
      : undefined;
  if (landblock.isDungeon && landblock.hasAllCells)
    return {
      kind: "outside-cells",
      expected: "lie in a cell of the dungeon",
      found: `it names the outdoor cell ${formatId(feet.cell)}, and is in none`,
    };
  const ground = groundUnder(landblock.terrain, feet);
  if (!ground) return undefined;
  const depth = ground.z - feet.z;
  if (depth <= ground.waterDepth / ground.plane.normal.z + GROUND_TOLERANCE) return undefined;
  const water = ground.waterDepth > 0 ? `, where the water is ${metres(ground.waterDepth)} deep` : "";
  return {
    kind: "below-ground",
    expected: `be on or above the ground, at z ${fixed(ground.z, 2)}`,
    found: `it is ${metres(depth)} below${water}`,
  };
}

/** `centre` is that of the body's lower sphere. Undefined where the geometry says nothing about the place. */
export function locate(landblock: Landblock, feet: Place, centre: Vec3): PositionVerdict | undefined {
  if (isIndoors(feet.cell)) {
    const named = landblock.cellsById.get(feet.cell);
    if (!named || !(named.bounds || named.volume?.length)) return undefined;
    return {
      judged: landblock.isDungeon ? ALL.slice(1) : ALL,
      wrong: misplacedIndoors(landblock, named, feet, centre),
    };
  }
  const wrong = misplacedOutdoors(landblock, feet, centre);
  if (!groundUnder(landblock.terrain, feet)) return wrong && { judged: [wrong.kind], wrong };
  return { judged: landblock.cells.length > 0 ? ["below-ground", "wrong-cell"] : ["below-ground"], wrong };
}
