import { withWorlds } from "@dreamscope/analysis";
import {
  applyEvent,
  type Entity,
  type Guid,
  guidOf,
  MEASURES,
  type Measure,
  type World,
  type WorldEvent,
} from "@dreamscope/core";
import {
  COUNT,
  type Column,
  columnsOf,
  ID,
  NUMBER,
  type RowBatch,
  structOf,
  type Table,
  type TableRequest,
  type TableSource,
} from "./table";

/** By the first part of their names, so that `route.jump` is the member `jump` of the column `route`. */
const GROUPS = new Map<string, [member: string | undefined, measure: Measure][]>();
for (const [name, measure] of Object.entries(MEASURES)) {
  const [column = "", member] = name.split(".");
  GROUPS.set(column, [...(GROUPS.get(column) ?? []), [member, measure]]);
}

export const MEASURES_TABLE: Table = {
  name: "measures",
  about:
    "Every number that can be plotted, for each entity at the end of each frame that has an event of it.",
  columns: [
    ...columnsOf({ frame: COUNT, time: NUMBER, guid: ID }),
    ...[...GROUPS].map(([name, members]): Column => {
      const named = members.flatMap(([member]) => (member ? [{ name: member, layout: NUMBER }] : []));
      return { name, layout: named.length > 0 ? structOf(named) : NUMBER };
    }),
  ],
};

type Read = (entity: Entity, world: World, last: WorldEvent) => unknown;

function readerOf({ name, layout }: Column, frameRate: number | null): Read {
  const members = GROUPS.get(name) ?? [];
  if (name === "guid") return ({ guid }) => guid;
  if (name === "frame") return (_entity, _world, { frame }) => frame;
  if (name === "time") return (_entity, _world, { time, frame }) => time ?? (frameRate && frame / frameRate);
  if (layout.kind !== "struct") return (entity, world) => members[0]?.[1].read(entity, world);
  return (entity, world) =>
    Object.fromEntries(members.map(([member, { read }]) => [member, read(entity, world)]));
}

export async function* measureRows(
  { name, recording }: TableSource,
  { table, columns }: TableRequest,
): AsyncIterable<RowBatch | number> {
  const { frameRate, excerpt } = recording.manifest;
  const readers = [() => name, ...columns.map((column) => readerOf(column, frameRate))];
  const touched = new Map<Guid, WorldEvent>();
  let rows: unknown[][] = readers.map(() => []);
  let frame = -1;
  let shown: World | undefined;
  function endFrame(): void {
    for (const [guid, last] of touched) {
      const entity = shown?.entities.get(guid);
      if (shown && entity)
        for (const [at, read] of readers.entries()) rows[at]?.push(read(entity, shown, last));
    }
    touched.clear();
  }
  if (recording.frames === 0) return;
  for await (const [batch, world] of withWorlds(recording, {
    from: excerpt?.from ?? 0,
    to: recording.frames - 1,
  })) {
    for (const event of batch) {
      if (event.frame !== frame) endFrame();
      frame = event.frame;
      shown = world;
      applyEvent(world, event);
      const guid = guidOf(event);
      if (guid !== undefined) touched.set(guid, event);
    }
    yield { table, rows };
    yield frame / recording.frames;
    rows = readers.map(() => []);
  }
  endFrame();
  yield { table, rows };
}
