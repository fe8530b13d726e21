// The geometry of each open run: its dumps, with the game's data or a link's few polygons.
import type { Link } from "@dreamscope/evidence";
import { openBuiltInWorld } from "@dreamscope/fixtures";
import type { GameData } from "@dreamscope/game-data";
import { createWorldGeometry, type WorldGeometry } from "@dreamscope/geometry";
import { geometryForLink } from "@dreamscope/workbench";
import type { Run } from "../../../worker/runs";
import { type GameFiles, openGameFiles } from "../game-files";

export interface WorldSources {
  readonly files?: GameFiles;
  readonly link?: Pick<Link, "gameData" | "polygons">;
}

type Shown = Awaited<ReturnType<typeof geometryForLink>>;

interface RunWorld {
  readonly sources: WorldSources;
  /** A growing recording may gain dumps, so these hold for one count of its events. */
  dumps?: { readonly events: number; readonly count: Promise<number> };
  built?: { readonly dumps: number; readonly geometries: Promise<{ own: WorldGeometry; shown: Shown }> };
}

/** A run is replaced when its import ends, and keeps its signal. */
const worlds = new WeakMap<Run["signal"], RunWorld>();
/** One pair of files serves every recording, with the caches that it has filled. */
let opened: { readonly id: string; readonly data: Promise<GameData> } | undefined;

function gameDataFor({ recording }: Run, { files }: WorldSources): Promise<GameData> | undefined {
  const { world } = recording.manifest;
  if (world) return openBuiltInWorld(world);
  if (files && opened?.id !== files.id) opened = { id: files.id, data: openGameFiles(files) };
  return files && opened?.data;
}

async function build(run: Run, sources: WorldSources): Promise<{ own: WorldGeometry; shown: Shown }> {
  const { recording } = run;
  // The page hears of files that can no longer be opened from `setWorld`. The checks go on without them.
  const gameData = await gameDataFor(run, sources)?.catch(() => undefined);
  const own = createWorldGeometry(await recording.geometry(), gameData);
  return { own, shown: await geometryForLink(sources.link ?? {}, recording, own) };
}

async function geometriesOf(run: Run): Promise<{ own: WorldGeometry; shown: Shown }> {
  const { recording, signal } = run;
  const world = worlds.get(signal) ?? { sources: {} };
  worlds.set(signal, world);
  if (world.dumps?.events !== recording.eventCount)
    world.dumps = { events: recording.eventCount, count: recording.geometry().then(({ length }) => length) };
  const dumps = await world.dumps.count;
  if (world.built?.dumps !== dumps) world.built = { dumps, geometries: build(run, world.sources) };
  return world.built.geometries;
}

/** The recording's dumps and the user's own files: what the checks judge by, and links are held against. */
export const ownGeometry = async (run: Run): Promise<WorldGeometry> => (await geometriesOf(run)).own;

/** What is drawn and probed. It has a link's polygons in place of files that are not at hand. */
export const shownGeometry = async (run: Run): Promise<WorldGeometry> =>
  (await geometriesOf(run)).shown.geometry;

/** Whether anything answers besides the dumps. */
export const hasWorld = async (run: Run): Promise<boolean> =>
  (await geometriesOf(run)).shown.basis !== "nothing";

/** Rejects if the files cannot be opened. */
export async function setWorld(run: Run, sources: WorldSources): Promise<Pick<Shown, "basis" | "shortfall">> {
  worlds.set(run.signal, { sources });
  if (sources.files && !run.recording.manifest.world) await gameDataFor(run, sources);
  const { basis, shortfall } = (await geometriesOf(run)).shown;
  return { basis, shortfall };
}
