import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { type FileSource, openGameData } from "@dreamscope/game-data";
import { createWorldGeometry, solidsOf, triangleMesh, type WorldGeometry } from "@dreamscope/geometry";
import { fileSource } from "../node/file-source";
import { medianTime, timed } from "../node/timing";
import type { Row, Section } from "../section";
import { DUNGEON_CELLS, LARGE_DUNGEON, largeFiles, TOWNS } from "./large-files";

const ROUNDS = 5;
const WHOLE_READ_BYTES = 1 << 22;
/** By then every cache is full. */
const TOWNS_TO_FILL = 25;

const open = async (files: readonly FileSource[]): Promise<WorldGeometry> =>
  createWorldGeometry([], await openGameData(files));

/** All that comes before drawing: the landblock's records, its solids and their triangles. */
async function loadMesh(geometry: WorldGeometry, id: number, cells?: number): Promise<void> {
  const landblock = await geometry.landblock(id);
  const { polygons } = triangleMesh(solidsOf(landblock));
  if (polygons.length === 0 || landblock.problems.length > 0 || (cells && landblock.cells.length !== cells))
    throw new Error(`Landblock ${id.toString(16)} is not whole. ${landblock.problems[0] ?? ""}`);
}

/** Returns how many bytes it took, from opening the files on. */
async function firstLoad(files: readonly FileSource[], id: number, cells?: number): Promise<number> {
  let bytes = 0;
  const counting = files.map((file) => ({
    ...file,
    read(offset: number, length: number) {
      bytes += length;
      return file.read(offset, length);
    },
  }));
  await loadMesh(await open(counting), id, cells);
  return bytes;
}

async function readWhole(files: readonly FileSource[]): Promise<number> {
  let bytes = 0;
  for (const file of files) {
    const size = await file.size();
    for (let offset = 0; offset < size; offset += WHOLE_READ_BYTES)
      bytes += (await file.read(offset, WHOLE_READ_BYTES)).length;
  }
  return bytes;
}

function liveBytes(): number {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc") as () => void;
  // Buffers are freed only after the collection that finds them dead.
  collect();
  collect();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

async function memoryRow(files: readonly FileSource[]): Promise<Row> {
  const before = liveBytes();
  const geometry = await open(files);
  const held: number[] = [];
  for (const towns of [TOWNS.slice(0, TOWNS_TO_FILL), TOWNS.slice(TOWNS_TO_FILL)]) {
    for (const town of towns) await loadMesh(geometry, town);
    held.push(liveBytes() - before);
  }
  // Used once more, so that it cannot have been collected before the last count.
  await geometry.landblock(LARGE_DUNGEON);
  const [early = 0, late = 0] = held;
  return {
    measure: `Memory held after ${TOWNS.length} towns`,
    unit: "bytes",
    ours: late,
    baseline: { name: `after ${TOWNS_TO_FILL}`, value: early },
    target: { timesAtMost: 1.2 },
  };
}

export const world: Section = {
  name: "world",
  title: "The game's data",
  async *run({ quick, note }) {
    note("Making a pair of data files of the real size");
    const files = (await largeFiles(quick)).map(fileSource);
    const [town = 0] = TOWNS;
    // Once only: a user's first landblock is read by code that the compiler has not warmed up.
    const first = await timed(() => firstLoad(files, town));
    const whole = await timed(() => readWhole(files));
    const name = "both files whole";
    yield {
      measure: "First landblock of a town, as triangles",
      unit: "ms",
      ours: first.time,
      baseline: { name, value: whole.time },
      target: { atMost: 1000 },
    };
    yield {
      measure: "Read for it",
      unit: "bytes",
      ours: first.result,
      baseline: { name, value: whole.result },
      target: { atMost: 5_000_000 },
    };
    const dungeon = await medianTime(ROUNDS, () => firstLoad(files, LARGE_DUNGEON, DUNGEON_CELLS));
    yield {
      measure: "A dungeon of 2,000 cells, as triangles",
      unit: "ms",
      ours: dungeon,
      baseline: { name, value: whole.time },
    };
    yield await memoryRow(files);
  },
};
