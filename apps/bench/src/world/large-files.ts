// A pair of data files with the real ones' sizes and numbers of entries, filled from the built-in valley.
import { toCellId, vec } from "@dreamscope/core";
import {
  cellFileRecords,
  cellRecord,
  containerParts,
  environmentRecord,
  modelRecord,
  recordsOf,
  type StoredRecord,
  valleyPlan,
} from "@dreamscope/fixtures/testing/game-data";
import type { FileKind, IndoorCell, PlacedObject } from "@dreamscope/game-data";
import { cachedFile } from "../cache";

/** Each has 200 indoor cells and 300 objects, whose records lie all over the portal file. */
export const TOWNS = Array.from(
  { length: 100 },
  (_, index) => 0x6464 + 256 * Math.floor(index / 10) + (index % 10),
);
export const LARGE_DUNGEON = 0x0101;
export const DUNGEON_CELLS = 2000;

const ENTRIES = { portal: 79_694, cell: 805_003 };
const [MODELS, ENVIRONMENTS] = [15_000, 750];
const [TOWN_CELLS, TOWN_OBJECTS, TOWN_ENVIRONMENTS] = [200, 300, 40];
/** Stands for a texture or a sound, and brings the portal file to about 930 MB. */
const FILLER = new Uint8Array(12_800);
const WRITE_BYTES = 1 << 22;
/** Coprime to every count here, so that stepping by it scatters and never repeats. */
const STRIDE = 7919;

const cycle = <Item>(items: readonly Item[], index: number): Item => items[index % items.length] as Item;

function copyWithId(id: number, template: Uint8Array): StoredRecord {
  const bytes = (): Uint8Array => {
    const copy = template.slice();
    new DataView(copy.buffer).setUint32(0, id, true);
    return copy;
  };
  return { id, size: template.length, bytes };
}

function largeRecords(kind: FileKind, quick: boolean): StoredRecord[] {
  const plan = valleyPlan();
  const rooms = plan.landblocks.find(({ cells }) => cells.length > 3)?.cells ?? [];
  const entries = ENTRIES[kind] / (quick ? 4 : 1);
  const records = recordsOf({
    ...plan,
    landblocks: [],
    models: new Map(),
    setups: new Map(),
    environments: new Map(),
  })[kind];
  if (kind === "portal") {
    const models = [...plan.models].map(([id, model]) => modelRecord(id, model));
    const environment = environmentRecord(0, plan.environments.get(cycle(rooms, 0).environment) ?? new Map());
    for (let index = 0; index < MODELS; index++)
      records.push(copyWithId(0x01000000 + index, cycle(models, index)));
    for (let index = 0; index < ENVIRONMENTS; index++)
      records.push(copyWithId(0x0d000000 + index, environment));
    while (records.length < entries)
      records.push({ id: 0x06000000 + records.length, size: FILLER.length, bytes: () => FILLER });
    return records.map((_, index) => cycle(records, index * STRIDE));
  }

  const { terrain } = cycle(plan.landblocks, 1);
  const poseOf = (index: number, perRow: number) => ({
    ...cycle(rooms, 0).pose,
    origin: vec(10 * (index % perRow), 10 * Math.floor(index / perRow), 0),
  });
  const built = (landblock: number, cellCount: number, objectCount: number): StoredRecord[] => {
    const cells = Array.from(
      { length: cellCount },
      (_, index): IndoorCell => ({
        ...cycle(rooms, index),
        id: toCellId(landblock * 0x10000 + 0x100 + index),
        flags: 0,
        environment: 0x0d000000 + (((landblock + (index % TOWN_ENVIRONMENTS)) * STRIDE) % ENVIRONMENTS),
        pose: poseOf(index, Math.ceil(Math.sqrt(cellCount))),
      }),
    );
    const objects = Array.from(
      { length: objectCount },
      (_, index): PlacedObject => ({
        id: 0x01000000 + (((landblock * objectCount + index) * STRIDE) % MODELS),
        pose: poseOf(index, 18),
      }),
    );
    const info = { cellCount, objects, buildings: [], restrictions: [] };
    return cellFileRecords({ landblock, terrain: objectCount > 0 ? terrain : undefined, info, cells });
  };
  const plain = {
    terrain: cycle(cellFileRecords({ landblock: 0, terrain, cells: [] }), 0).bytes(),
    cell: cellRecord({ ...cycle(rooms, 0), flags: 0 }),
  };
  const others: number[] = [];
  for (let landblock = 0; landblock <= 0xfefe; landblock++) {
    if (TOWNS.includes(landblock)) records.push(...built(landblock, TOWN_CELLS, TOWN_OBJECTS));
    else if (landblock === LARGE_DUNGEON) records.push(...built(landblock, DUNGEON_CELLS, 0));
    else if ((landblock & 0xff) < 0xff) others.push(landblock);
  }
  for (const landblock of others) records.push(copyWithId(landblock * 0x10000 + 0xffff, plain.terrain));
  for (let index = 0; records.length < entries; index++)
    records.push(
      copyWithId(cycle(others, index) * 0x10000 + 0x100 + Math.floor(index / others.length), plain.cell),
    );
  return records.sort((a, b) => a.id - b.id);
}

const largeFile = (kind: FileKind, quick: boolean): Promise<string> =>
  cachedFile(`game-data-${kind}${quick ? "-quick" : ""}.dat`, (sink) => {
    let [parts, size]: [Uint8Array[], number] = [[], 0];
    for (const part of containerParts(kind, largeRecords(kind, quick))) {
      parts.push(part);
      size += part.length;
      if (size < WRITE_BYTES) continue;
      sink.write(Buffer.concat(parts));
      [parts, size] = [[], 0];
    }
    sink.write(Buffer.concat(parts));
  });

/** The paths of the two files, which have a quarter of the entries when `quick`. */
export const largeFiles = async (quick: boolean): Promise<string[]> => [
  await largeFile("portal", quick),
  await largeFile("cell", quick),
];
