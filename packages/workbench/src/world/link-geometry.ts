// What a link says about the game's data, and what its probes are checked against.
import {
  formatId,
  type GeometryEvent,
  InputError,
  NO_CELL,
  type Place,
  playerOf,
  shownPlaceOf,
  toCellId,
} from "@dreamscope/core";
import type { Link, Pin, ProbeSphere, View } from "@dreamscope/evidence";
import {
  blockerReach,
  createWorldGeometry,
  describeOwner,
  disagreeingSolid,
  formatOwner,
  likelyBlocker,
  packPolygons,
  type Surface,
  solidsOf,
  unpackPolygons,
  type WorldGeometry,
  withEmbeddedSolids,
} from "@dreamscope/geometry";
import type { Recording } from "@dreamscope/recording";

export interface LinkGeometry {
  /** To draw and to probe. */
  readonly geometry: WorldGeometry;
  /** What answers for the game's data. */
  readonly basis: "files" | "polygons" | "nothing";
  /** Why the link's polygons are not to be believed. */
  readonly fault?: string;
  /** How the data at hand falls short of what the link names. */
  readonly shortfall?: string;
}

/** A probe's centre as a place. With no landblock, it is in that of each dump. */
export const probePlace = ({ centre, landblock }: ProbeSphere): Place => ({
  ...centre,
  cell: landblock === undefined ? NO_CELL : toCellId(landblock * 0x10000 + 1),
});

const ownerInPath = ({ path }: Pin): string => path.replace(/\..*/s, "");

/** Whether it is a probe's answer from something that the recording has no dump of. */
export const pinNeedsGameData = (pin: Pin, dumped: readonly GeometryEvent[]): boolean =>
  pin.subject.kind === "probe" &&
  pin.subject.sphere.landblock !== undefined &&
  !dumped.some((each) => formatId(each.type === "cell" ? each.cell : each.object) === ownerInPath(pin));

async function pickedSurfaces(geometry: WorldGeometry, polygon: View["polygon"]): Promise<Surface[]> {
  if (!polygon || polygon.portal) return [];
  const { owner, instance, id, landblock = owner >>> 16 } = polygon;
  return solidsOf(await geometry.landblock(landblock))
    .filter((solid) => solid.id === owner && solid.instance === instance)
    .flatMap(({ surfaces }) => surfaces.filter((surface) => surface.id === id));
}

async function polygonsAbout(
  { view, pins }: Link,
  recording: Recording,
  geometry: WorldGeometry,
): Promise<Uint8Array | undefined> {
  const world = await recording.worldAt(view.frame, view.event);
  const entity = view.entity === undefined ? playerOf(world) : world.entities.get(view.entity);
  const { resolve } = entity ?? {};
  const blocker = resolve && likelyBlocker(await geometry.near(resolve.to, blockerReach(resolve)), resolve);
  const probes = pins.flatMap((pin) =>
    pin.subject.kind === "probe"
      ? [
          {
            sphere: { ...pin.subject.sphere, centre: probePlace(pin.subject.sphere) },
            owner: ownerInPath(pin),
          },
        ]
      : [],
  );
  return packPolygons(geometry, {
    places: [entity && shownPlaceOf(entity), view.probe && probePlace(view.probe)].filter(
      (place) => place !== undefined,
    ),
    probes: probes.map(({ sphere, owner }) => ({ sphere, wanted: (solid) => formatOwner(solid) === owner })),
    surfaces: [...(blocker ? [blocker.surface] : []), ...(await pickedSurfaces(geometry, view.polygon))],
  });
}

/**
 * Names the versions of the game's data in use and, if asked, embeds its polygons about the link's subject, its
 * probes and its picked polygon. A built-in world comes with its scenario, and is not named.
 */
export async function nameGameData(
  link: Link,
  recording: Recording,
  geometry: WorldGeometry,
  { embedPolygons = false }: { readonly embedPolygons?: boolean } = {},
): Promise<Link> {
  const { versions } = geometry;
  if (!versions) return link;
  const gameData = recording.manifest.world
    ? undefined
    : { portal: versions.portal ?? 0, cell: versions.cell ?? 0 };
  const polygons = embedPolygons ? await polygonsAbout(link, recording, geometry) : undefined;
  return { ...link, ...(gameData && { gameData }), ...(polygons && { polygons }) };
}

const describeVersions = ({ portal, cell }: NonNullable<WorldGeometry["versions"]>): string =>
  `portal ${portal || "unknown"}, cell ${cell || "unknown"}`;

/** `own` is the reader's geometry for the recording. Files of the link's versions are trusted over its polygons. */
export async function geometryForLink(
  link: Pick<Link, "gameData" | "polygons">,
  recording: Recording,
  own?: WorldGeometry,
): Promise<LinkGeometry> {
  const dumps = createWorldGeometry(await recording.geometry());
  const [named, atHand] = [link.gameData, own?.versions];
  const differ = named && atHand && describeVersions(named) !== describeVersions(atHand);
  const wanted = named ? `the game's data files (${describeVersions(named)})` : "the game's data files";
  const shortfall = differ
    ? `the link was made with ${wanted}, and those at hand are ${describeVersions(atHand)}`
    : atHand
      ? undefined
      : `${wanted} are not at hand`;
  const base: LinkGeometry =
    own && atHand
      ? { geometry: own, basis: "files", shortfall }
      : { geometry: dumps, basis: "nothing", shortfall };
  if (!link.polygons) return base;
  try {
    const embedded = unpackPolygons(link.polygons);
    if (shortfall) return { geometry: withEmbeddedSolids(dumps, embedded), basis: "polygons", shortfall };
    const wrong = await disagreeingSolid(embedded, base.geometry);
    return wrong
      ? { ...base, fault: `the link's polygons of ${describeOwner(wrong)} are not those of the game's data` }
      : base;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { ...base, fault: error.message };
  }
}

/** What a shortfall means for the `count` pins that need the game's data. */
export function describeShortfall({ basis, shortfall }: LinkGeometry, count: number): string {
  const pins = count === 1 ? "one pinned probe is" : `${count} pinned probes are`;
  const checked = {
    files: "checked on those",
    polygons: "checked only on the link's own polygons",
    nothing: "not checked",
  }[basis];
  return `${shortfall}, so ${pins} ${checked}`;
}
