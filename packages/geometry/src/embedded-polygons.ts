// The few polygons of the game's data that a link carries, so that a reader without the files sees the wall
// and can run the probe again. They are deflated JSON, and part of the link format.
import {
  InputError,
  landblockOf,
  length,
  messageOf,
  type Place,
  shortestFloat32,
  subtract,
  toCellId,
  vec,
} from "@dreamscope/core";
import { deflateSync, inflateSync, strFromU8, strToU8 } from "fflate";
import { z } from "zod";
import { closestOnFace, planeThrough } from "./polygon";
import { type ProbeSphere, probeSphere } from "./probe";
import {
  describeOwner,
  pointInLandblock,
  type Scene,
  type Solid,
  type Surface,
  solidOf,
  solidsOf,
} from "./scene";
import { withPlanes } from "./shape";
import { sceneToProbe, type WorldGeometry } from "./world-geometry";

export interface PolygonChoice {
  /** The polygons nearest to each of these are taken. */
  readonly places: readonly Place[];
  /** For each, all that the answer of the solid named by `wanted` rests on. */
  readonly probes: readonly { readonly sphere: ProbeSphere; wanted(solid: Solid): boolean }[];
  readonly surfaces: readonly Surface[];
}

const REACH = 3;
/** Enough for a corner of a room, or a few stairs. */
const MOST_PER_PLACE = 12;
const MOST_JSON_BYTES = 1 << 18;

const float = z.number().transform(Math.fround);
const solidsSchema = z.array(
  z.object({
    kind: z.enum(["cell", "object", "terrain"]),
    id: z.uint32(),
    cell: z.uint32(),
    instance: z.uint32().optional(),
    wet: z.array(z.boolean()).length(4).optional(),
    transform: z.array(float).length(16),
    polygons: z.array(z.tuple([z.uint32(), z.array(z.tuple([float, float, float]))])),
  }),
);

/** What a recording does not hold by itself. */
const isFromGameData = ({ source, instance }: Solid): boolean => source !== "dump" || instance !== undefined;

const sameSolid = (a: Solid, b: Solid): boolean => a.cell === b.cell && describeOwner(a) === describeOwner(b);

type SolidJson = Omit<z.input<typeof solidsSchema>[number], "kind"> & Pick<Solid, "kind">;

const toJson = (solid: Solid, surfaces: readonly Surface[]): SolidJson => ({
  kind: solid.kind,
  id: solid.id,
  cell: solid.cell,
  instance: solid.instance,
  wet: solid.wetCorners && [...solid.wetCorners],
  transform: solid.transform.map(shortestFloat32),
  polygons: surfaces.map(({ id, local }) => [
    id,
    local.vertices.map(({ x, y, z }) => [shortestFloat32(x), shortestFloat32(y), shortestFloat32(z)]),
  ]),
});

function nearestSurfaces(scene: Scene, place: Place): Surface[] {
  const away = (surface: Surface): number => {
    const point = pointInLandblock(surface.owner.cell, place);
    return length(subtract(closestOnFace(surface, point), point));
  };
  return solidsOf(scene)
    .filter(isFromGameData)
    .flatMap(({ surfaces }) => surfaces.map((surface) => ({ surface, away: away(surface) })))
    .filter((each) => each.away <= REACH)
    .sort((a, b) => a.away - b.away)
    .slice(0, MOST_PER_PLACE)
    .map(({ surface }) => surface);
}

/** Undefined when the game's data has no polygon there. */
export async function packPolygons(
  geometry: WorldGeometry,
  { places, probes, surfaces }: PolygonChoice,
): Promise<Uint8Array | undefined> {
  const chosen = [...surfaces];
  const solids: Solid[] = [];
  for (const place of places) chosen.push(...nearestSurfaces(await geometry.near(place, REACH), place));
  for (const { sphere, wanted } of probes) {
    for (const { solid, nearest, accepted } of probeSphere(await sceneToProbe(geometry, sphere), sphere)) {
      if (!wanted(solid)) continue;
      solids.push(solid);
      chosen.push(...[nearest?.surface, accepted].filter((surface) => surface !== undefined));
    }
  }
  const keys = new Set(chosen.map(({ key }) => key));
  for (const id of new Set(chosen.map(({ owner }) => landblockOf(owner.cell))))
    solids.push(
      ...solidsOf(await geometry.landblock(id)).filter((solid) =>
        solid.surfaces.some(({ key }) => keys.has(key)),
      ),
    );
  const json = solids
    .filter(
      (solid, index) =>
        isFromGameData(solid) && solids.findIndex((other) => sameSolid(other, solid)) === index,
    )
    .map((solid) =>
      toJson(
        solid,
        solid.surfaces.filter(({ key }) => keys.has(key)),
      ),
    );
  return json.length > 0 ? deflateSync(strToU8(JSON.stringify(json)), { level: 9 }) : undefined;
}

export function unpackPolygons(bytes: Uint8Array): Solid[] {
  let parsed: z.output<typeof solidsSchema>;
  try {
    const json = inflateSync(bytes, { out: new Uint8Array(MOST_JSON_BYTES) });
    parsed = solidsSchema.parse(JSON.parse(strFromU8(json)));
  } catch (error) {
    const cause = error instanceof z.ZodError ? "they are not a list of solids" : messageOf(error);
    throw new InputError(`the link's polygons cannot be read: ${cause}`);
  }
  return parsed.map(({ cell, wet, transform, polygons, ...owner }) => {
    const outlines = polygons.map(([id, corners]) => ({
      id,
      sides: 0,
      vertices: corners.map((each) => vec(...each)),
    }));
    const local =
      owner.kind === "terrain"
        ? outlines.map((each) => ({ ...each, plane: planeThrough(each.vertices) }))
        : withPlanes(outlines);
    return { ...solidOf({ ...owner, cell: toCellId(cell) }, "link", local, transform), wetCorners: wet };
  });
}

/** The first of a link's solids that the game's data does not bear out. */
export async function disagreeingSolid(
  embedded: readonly Solid[],
  geometry: WorldGeometry,
): Promise<Solid | undefined> {
  for (const solid of embedded) {
    const real = solidsOf(await geometry.landblock(landblockOf(solid.cell))).find((each) =>
      sameSolid(each, solid),
    );
    const surfaces = real?.surfaces.filter(({ id }) => solid.surfaces.some((each) => each.id === id)) ?? [];
    if (!real || JSON.stringify(toJson(real, surfaces)) !== JSON.stringify(toJson(solid, solid.surfaces)))
      return solid;
  }
  return undefined;
}

/** Dumps together with a link's solids, in place of the game's data. They are few, so `near` gives them all. */
export function withEmbeddedSolids(geometry: WorldGeometry, embedded: readonly Solid[]): WorldGeometry {
  const adding = <Base extends Scene>(scene: Base, solids: readonly Solid[]): Base => {
    const ofKind = (kind: Solid["kind"]): Solid[] =>
      solids.filter(
        (solid) => solid.kind === kind && !solidsOf(scene).some((each) => sameSolid(each, solid)),
      );
    return {
      ...scene,
      cells: [...scene.cells, ...ofKind("cell")],
      objects: [...scene.objects, ...ofKind("object")],
      terrain: [...scene.terrain, ...ofKind("terrain")],
    };
  };
  return {
    ...geometry,
    near: async (place, reach) => adding(await geometry.near(place, reach), embedded),
    landblock: async (id) =>
      adding(
        await geometry.landblock(id),
        embedded.filter(({ cell }) => landblockOf(cell) === id),
      ),
  };
}
