import { formatId, InputError } from "@dreamscope/core";
import { cached } from "./cache";
import { chooseFiles } from "./choose-files";
import type { DataFile, Entry } from "./data-file";
import type { FileKind, FileSource } from "./header";
import { findRecord, orProblem, parseEntry, readRecord } from "./read-record";
import {
  type IndoorCell,
  type LandblockInfo,
  readIndoorCell,
  readLandblockInfo,
  readTerrain,
  type TerrainRecord,
} from "./records/landblock";
import { type Cycle, readGaits, readMetresPerFrame } from "./records/motion";
import { ITERATION_ID, REGION_ID, type Region, readIteration, readRegion } from "./records/region";
import {
  type Environment,
  type Model,
  readEnvironment,
  readModel,
  readSetup,
  type Setup,
} from "./records/shapes";
import { type FileVerification, verifyFiles } from "./verify";

/** Each file's patch level, or null where it gives none. The last release has 2072 and 982. */
export type Versions = Readonly<Record<FileKind, number | null>>;

/** Some objects' models and setups, by id. One that could not be read is absent, and named in `problems`. */
export interface ObjectRecords {
  readonly models: ReadonlyMap<number, Model>;
  readonly setups: ReadonlyMap<number, Setup>;
  readonly problems: readonly string[];
}

/** All that the files hold for one landblock, as plain data. */
export interface LandblockRecords extends ObjectRecords {
  /** `0xXXYY`. */
  readonly landblock: number;
  readonly heightTable: readonly number[];
  readonly terrain?: TerrainRecord;
  readonly info?: LandblockInfo;
  readonly cells: readonly IndoorCell[];
  readonly environments: ReadonlyMap<number, Environment>;
}

/** Metres and radians a second, before a motion's own speed factor. Null where the table has no such cycle. */
type Speeds = Readonly<Record<"walk" | "run" | "turn", number | null>>;

export interface GameData {
  readonly sources: Readonly<Record<FileKind, FileSource>>;
  readonly versions: Versions;
  readonly region: Region;
  /** Never rejects for a bad record. A landblock that the files lack is empty. */
  landblock(landblock: number): Promise<LandblockRecords>;
  /** The records of these models and setups, and of the setups' parts. */
  objects(ids: readonly number[]): Promise<ObjectRecords>;
  /** These two reject with an `InputError` for a record that is missing or bad. */
  environment(id: number): Promise<Environment>;
  speeds(motionTable: number): Promise<Speeds>;
  /** Reads every record of a kind that Dreamscope uses. */
  verify(onProgress?: (share: number) => void): Promise<FileVerification>;
}

/** The size of each cache of shapes, in polygons: some 20 MB. */
const CACHED_POLYGONS = 50_000;
const CACHED_SETUPS = 2000;
/** Enough to hide a round trip, and far below a limit on open files. */
const READS_AT_ONCE = 32;
const FIRST_INDOOR_CELL = 0x100;
const LAST_INDOOR_CELL = 0xfffd;

export const isSetupId = (id: number): boolean => id >>> 24 === 0x02;

/** The results that could be read, by key. */
async function readAll<Key, Value>(
  keys: Iterable<Key>,
  read: (key: Key) => Promise<Value>,
  problems: Set<string>,
): Promise<Map<Key, Value>> {
  const distinct = [...new Set(keys)];
  const found = new Map<Key, Value>();
  for (let start = 0; start < distinct.length; start += READS_AT_ONCE) {
    const batch = distinct.slice(start, start + READS_AT_ONCE);
    const pairs = await Promise.all(
      batch.map(async (key) => [key, await orProblem(read(key), problems)] as const),
    );
    for (const [key, value] of pairs) if (value !== undefined) found.set(key, value);
  }
  return found;
}

/** Listed from the directory, so that a wild count in the landblock's own record costs nothing. */
async function readCells(
  file: DataFile,
  base: number,
  count: number | undefined,
  problems: Set<string>,
): Promise<IndoorCell[]> {
  const last = Math.min(FIRST_INDOOR_CELL + (count ?? LAST_INDOOR_CELL) - 1, LAST_INDOOR_CELL);
  const entries: Entry[] = [];
  for await (const entry of file.entries(base + FIRST_INDOOR_CELL, base + last)) {
    if (entry instanceof InputError) problems.add(entry.message);
    else entries.push(entry);
  }
  if (count !== undefined && entries.length < count) {
    const reason = `it counts ${count} indoor cells, and the file holds ${entries.length}`;
    problems.add(file.error(reason, `record ${formatId(base + 0xfffe)}`).message);
  }
  return [...(await readAll(entries, (entry) => parseEntry(file, entry, readIndoorCell), problems)).values()];
}

async function speedOf(portal: DataFile, cycle: Cycle | undefined): Promise<number | null> {
  const [animation] = cycle?.animations ?? [];
  if (!animation) return null;
  return (await readRecord(portal, animation.id, readMetresPerFrame)) * animation.framesPerSecond;
}

/**
 * Opens the portal and cell files among `files`, reading a few pages of each. `folder` names them in messages.
 * Rejects with an `InputError` if either is missing, cut off or has no usable directory.
 */
export async function openGameData(files: readonly FileSource[], folder?: string): Promise<GameData> {
  const { portal, cell } = await chooseFiles(files, folder);
  const region = await readRecord(portal, REGION_ID, readRegion);
  const versionOf = async (file: DataFile): Promise<number | null> => {
    const entry = await file.find(ITERATION_ID);
    return (entry && (await orProblem(parseEntry(file, entry, readIteration), new Set()))) ?? null;
  };
  const versions = { portal: await versionOf(portal), cell: await versionOf(cell) };

  const environment = cached<Environment>(
    CACHED_POLYGONS,
    (structures) =>
      [...structures.values()].reduce(
        (sum, each) => sum + each.drawingPolygons.length + each.physicsPolygons.length,
        10,
      ),
    (id) => readRecord(portal, id, readEnvironment),
  );
  const model = cached<Model>(
    CACHED_POLYGONS,
    ({ physicsPolygons }) => physicsPolygons.length + 10,
    (id) => readRecord(portal, id, readModel),
  );
  const setup = cached<Setup>(
    CACHED_SETUPS,
    () => 1,
    (id) => readRecord(portal, id, readSetup),
  );

  async function objects(ids: readonly number[], problems = new Set<string>()): Promise<ObjectRecords> {
    const setups = await readAll(ids.filter(isSetupId), setup, problems);
    const parts = [...setups.values()].flatMap((each) => each.parts.map((part) => part.model));
    const models = await readAll([...ids.filter((id) => !isSetupId(id)), ...parts], model, problems);
    return { models, setups, problems: [...problems].sort() };
  }

  async function landblock(id: number): Promise<LandblockRecords> {
    const base = id * 0x10000;
    const problems = new Set<string>();
    const terrain = await orProblem(findRecord(cell, base + 0xffff, readTerrain), problems);
    const info = await orProblem(findRecord(cell, base + 0xfffe, readLandblockInfo), problems);
    const listed = await readCells(cell, base, info?.cellCount, problems);
    const environments = await readAll(
      listed.map((each) => each.environment),
      environment,
      problems,
    );
    const cells = listed.filter((each) => {
      const structures = environments.get(each.environment);
      if (structures && !structures.has(each.structure)) {
        const reason = `environment ${formatId(each.environment)} has no structure ${each.structure}`;
        problems.add(cell.error(reason, `record ${formatId(each.id)}`).message);
      }
      return structures?.has(each.structure);
    });
    const placed = [
      ...(info?.buildings ?? []),
      ...(info?.objects ?? []),
      ...cells.flatMap((each) => each.objects),
    ];
    const shapes = await objects(
      placed.map((each) => each.id),
      problems,
    );
    return { landblock: id, heightTable: region.heightTable, terrain, info, cells, environments, ...shapes };
  }

  return {
    sources: { portal: portal.source, cell: cell.source },
    versions,
    region,
    landblock,
    objects: (ids) => objects(ids),
    environment,
    async speeds(motionTable) {
      const { walk, run, turn } = await readRecord(portal, motionTable, readGaits);
      return {
        walk: await speedOf(portal, walk),
        run: await speedOf(portal, run),
        turn: turn?.spin?.z ?? null,
      };
    },
    verify: (onProgress) => verifyFiles({ portal, cell }, onProgress),
  };
}
