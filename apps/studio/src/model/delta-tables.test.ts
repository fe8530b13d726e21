import { DEFAULT_VIEW } from "@dreamscope/evidence";
import { createMemoryStore, openRecording } from "@dreamscope/recording";
import { firstValueFrom, NEVER, skip } from "rxjs";
import { expect, test } from "vitest";
import { createHost } from "../worker/host";
import type { WorkerApi } from "../worker/protocol";
import { describeRun, runs } from "../worker/runs";
import { DeltaTables } from "./delta-tables";
import { at, bodyAt, DRUDGE, entityDelta, fileOf, itemDelta, WASP } from "./testing/events";
import { testStudio } from "./testing/test-studio";

const EVENTS = [
  entityDelta(0, "Registered"),
  entityDelta(2, "Registered", { guid: DRUDGE }),
  itemDelta(2, "Added", { guid: DRUDGE }),
  entityDelta(4, "Deleted"),
  bodyAt(5, 1, { guid: DRUDGE }),
  at(7, "marker", { kind: "restart", label: "Restart", guid: undefined }),
];

async function tablesAt(cut?: "entity$" | "inventory$") {
  const { studio, openEvents, arrived } = testStudio();
  if (cut) Object.assign(studio.moments.replay, { [cut]: NEVER });
  const tables = studio.state(DeltaTables);
  await openEvents(EVENTS);
  async function after(move: () => void) {
    move();
    await arrived();
    return { entities: [...tables.entities$.value.rows.keys()], items: [...tables.items$.value.rows.keys()] };
  }
  return { studio, player: studio.player, tables, after };
}

test("a step changes the tables by its deltas, and says whose they were", async () => {
  const { player, tables, after } = await tablesAt();
  expect(await after(() => player.stepFrames(2))).toEqual({ entities: [WASP, DRUDGE], items: [DRUDGE] });
  expect([...tables.entities$.value.committed]).toEqual([DRUDGE]);
  const items = tables.items$.value;
  expect(await after(() => player.stepFrames(3))).toEqual({ entities: [DRUDGE], items: [DRUDGE] });
  expect(tables.items$.value).toBe(items);
  expect(await after(() => player.stepFrames(-4))).toEqual({ entities: [WASP], items: [] });
  expect(tables.entities$.value.committed.size).toBe(0);
});

test.each([
  ["entity$", { entities: [WASP], items: [DRUDGE] }],
  ["inventory$", { entities: [DRUDGE], items: [] }],
] as const)(
  "with %s cut, its table stands still in a step, and a seek still gives it whole",
  async (cut, stepped) => {
    const { player, after } = await tablesAt(cut);
    expect(await after(() => player.stepFrames(5))).toEqual(stepped);
    expect(await after(() => player.goTo(6))).toEqual({ entities: [DRUDGE], items: [DRUDGE] });
  },
);

test("a step's delta crosses from the worker once, for the table and the world alike", async () => {
  const { studio, tables, after } = await tablesAt();
  await after(() => studio.player.stepFrames(2));
  const delta = tables.entities$.value.rows.get(DRUDGE).delta;
  expect(delta).toMatchObject({ frame: 2, edge: "Registered" });
  expect(studio.moment$.value.world.entities.get(DRUDGE).delta).toBe(delta);
});

test("a restart empties the tables, although no delta says so", async () => {
  const { player, after } = await tablesAt();
  expect(await after(() => player.stepFrames(7))).toEqual({ entities: [], items: [] });
});

test.each(["guid-reuse", "inventory-rollback"])(
  "played through %s, the tables are the world's",
  async (name) => {
    const { studio, arrived } = testStudio();
    const tables = studio.state(DeltaTables);
    await studio.recordings.open({ origin: { kind: "scenario", scenario: { name } } });
    let changes = 0;
    for (
      let { frame } = await arrived();
      frame < studio.player.lastFrame();
      frame = studio.player.position.frame
    ) {
      studio.player.stepFrames(13);
      const { world } = await arrived();
      const deltasOf = (entities: typeof world.entities) =>
        new Map([...entities].map(([guid, { delta }]) => [guid, delta]));
      expect(deltasOf(tables.entities$.value.rows)).toEqual(deltasOf(world.entities));
      expect(tables.items$.value.rows).toEqual(world.items);
      changes += tables.entities$.value.committed.size + tables.items$.value.committed.size;
    }
    expect(changes).toBeGreaterThan(0);
  },
);

test("live, each delta commits once and in order, although the file grows in the middle of frames", async () => {
  const guids = Array.from({ length: 60 }, (_, index) => 0x80000100 + index);
  const { file } = await fileOf(
    guids.map((guid, index) => entityDelta(Math.floor(index / 7), "Registered", { guid })),
    { chunkEvents: 1 },
  );
  const bytes = new Uint8Array(await file.arrayBuffer());
  const source = createMemoryStore("live");
  const writeTo = async (share: number) =>
    source.write(bytes.slice(await source.size(), bytes.length * share));
  const worker: WorkerApi = {
    ...createHost(),
    async open(handle) {
      const recording = await openRecording(source, { growing: true });
      const run = { handle, source, recording, signal: new AbortController().signal };
      runs.set(handle, run);
      return describeRun(run);
    },
  };
  const { studio, arrived } = testStudio({ worker });
  const tables = studio.state(DeltaTables);
  await writeTo(0.3);
  await studio.recordings.open({ carried: "whole" }, DEFAULT_VIEW);
  const committed = [...(await arrived()).world.entities.keys()];
  studio.moments.replay.entity$.subscribe(({ guid }) => committed.push(guid));
  const counts: number[] = [];
  for (let share = 0.35; share < 1.04; share += 0.05) {
    await writeTo(share);
    const updated = firstValueFrom(studio.moment$.pipe(skip(1)));
    await studio.recordings.refresh();
    studio.player.playThrough(Infinity);
    await updated;
    await arrived();
    expect([...tables.entities$.value.rows.keys()]).toEqual(committed);
    counts.push(committed.length);
  }
  expect(counts.some((count) => count < 60 && count % 7 !== 0)).toBe(true);
  expect(committed).toEqual(guids);
});
