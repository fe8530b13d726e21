import { readFileSync } from "node:fs";
import { isDelta, toFrame, toGuid } from "@dreamscope/core";
import { hasRealData, realData } from "@dreamscope/fixtures/testing/real-data";
import { QueryObserver } from "@tanstack/react-query";
import { NEVER } from "rxjs";
import { expect, test, vi } from "vitest";
import { at, bodyAt, DRUDGE, entityDelta, itemDelta, placeAt, WASP } from "../../model/testing/events";
import { testStudio } from "../../model/testing/test-studio";
import { AGAIN_IF_CANCELLED, workerQuery } from "../../model/worker-query";
import { createHost } from "../../worker/host";
import { Breakpoint } from "./breakpoint";
import { currentRow } from "./current-row";
import { DeltaFeed } from "./delta-feed";
import { deltaChange } from "./delta-wording";
import * as service from "./service";

const eventsStudio = () => testStudio({ worker: createHost({ atHand: [service] }) });

const EVENTS = [
  entityDelta(0, "Registered"),
  at(0, "identity", { name: "Wasp" }),
  entityDelta(0, "Registered", { guid: DRUDGE }),
  bodyAt(7, 1),
  entityDelta(7, "Updated", { guid: DRUDGE }),
  entityDelta(7, "Deleted"),
  entityDelta(7, "Deleted", { guid: DRUDGE }),
  itemDelta(300, "Added"),
  bodyAt(400, 1),
];

async function playing(query: string) {
  const test = eventsStudio();
  const { studio } = test;
  await test.openEvents(EVENTS);
  studio.state(Breakpoint).set(query);
  studio.player.speed$.next(16);
  studio.player.skipIdle$.next(false);
  async function play() {
    studio.player.togglePlay();
    while (studio.player.playing$.value) {
      test.passTime(100);
      await test.arrived();
    }
    const { frame, event } = await test.arrived();
    return [frame, event];
  }
  return { studio, play };
}

test("play stops on each matching delta of a frame in turn, shows nothing past it, and then goes on", async () => {
  const { studio, play } = await playing("edge:Deleted");
  const shown: number[] = [];
  const committed: string[] = [];
  studio.moment$.subscribe(({ frame }) => shown.push(frame));
  studio.moments.replay.deltas$.subscribe(({ edge }) => committed.push(edge));
  expect(await play()).toEqual([7, 3]);
  expect([shown, committed]).toEqual([
    [0, 7],
    ["Updated", "Deleted"],
  ]);
  expect([...studio.moment$.value.world.entities.keys()]).toEqual([DRUDGE]);
  expect(await play()).toEqual([7, 4]);
  expect(studio.view$.value.entity).toBe(DRUDGE);
  expect(await play()).toEqual([400, undefined]);
});

test.each([
  ["name:Wasp edge:Deleted", [7, 3]],
  ["type:inventory", [300, 1]],
  ["edge:Hidden", [400, undefined]],
  ["edg:Deleted", [400, undefined]],
])("with the breakpoint %s, play ends at %j", async (query, position) => {
  expect(await (await playing(query)).play()).toEqual(position);
});

test("a loop stops on a match in its first frame at every turn, and a step passes a match", async () => {
  const { studio, play } = await playing("type:inventory");
  studio.player.stepFrames(350);
  studio.view.change({ loop: { from: 300, to: 320 } });
  expect([await play(), await play()]).toEqual([
    [300, 1],
    [300, 1],
  ]);
});

test.each([
  [false, { committedTo: { frame: 7, event: 4 }, committed: new Set(["7 1", "7 2", "7 3"]) }],
  [true, { committedTo: { frame: 0, event: 3 }, committed: new Set() }],
])("the table of deltas follows deltas$ (cut: %s)", async (cut, expected) => {
  const { studio, openEvents, arrived } = eventsStudio();
  if (cut) Object.assign(studio.moments.replay, { deltas$: NEVER });
  const { feed$ } = studio.state(DeltaFeed);
  await openEvents(EVENTS);
  studio.player.stepFrames(10);
  await arrived();
  expect(feed$.value).toMatchObject(expected);
});

test("the stream's rows are those that the worker lists, and none has a blank change", async () => {
  const { studio, openScenario, arrived } = eventsStudio();
  const { feed$ } = studio.state(DeltaFeed);
  await openScenario();
  studio.player.stepFrames(200);
  const { rows } = await studio.worker.ask(await arrived(), "listAround", "deltas", "frame:1..200", 0);
  expect(feed$.value.recent).toEqual(rows);
  expect(rows.map(({ event }) => isDelta(event) && event.cause)).toContain("movement");
  expect(
    rows.filter(({ event, prior }) => !isDelta(event) || deltaChange(studio, event, prior) === ""),
  ).toEqual([]);
});

test("Source reads a frame as the screen prints it, and lists a route's jump once", async () => {
  const { studio, openEvents } = eventsStudio();
  const route = at(36_570, "route", { from: placeAt(1), to: placeAt(9) });
  const run = await openEvents([bodyAt(36, 1), bodyAt(570, 1), route, bodyAt(36_571, 9)]);
  for (const query of ["frame:36,570", "route.jump>3"]) {
    const { rows } = await studio.worker.ask(run, "listAround", "events", query, 0);
    expect(rows.map(({ event }) => event.type)).toEqual(["route"]);
  }
  const short = await openEvents([bodyAt(36, 1), bodyAt(570, 1), bodyAt(600, 1)]);
  expect((await studio.worker.ask(short, "listAround", "events", "frame:36,570", 0)).rows).toHaveLength(2);
});

test("the match before the playhead may be in its own frame, and is never the event that it stands on", async () => {
  const { studio, openEvents } = eventsStudio();
  const run = await openEvents(EVENTS);
  const before = (frame: number, event?: number) =>
    studio.worker.ask(run, "previousMatch", "type:entity", { frame: toFrame(frame), event });
  expect([await before(7), await before(7, 4), await before(7, 2), await before(0, 1)]).toEqual([
    { frame: 7, event: 4 },
    { frame: 7, event: 3 },
    { frame: 0, event: 3 },
    null,
  ]);
});

/** Each step by event must move Source's mark down one row. */
async function expectSourceToFollowSteps(
  { studio, arrived }: ReturnType<typeof eventsStudio>,
  steps: number,
) {
  const start = await arrived();
  const { rows } = await studio.worker.ask(start, "listAround", "events", "", start.frame);
  const first = rows.findLastIndex(({ event }) => event.frame <= start.frame);
  for (let step = 1; step <= steps; step++) {
    studio.player.stepEvent(1);
    expect(currentRow(rows, await arrived(), studio.view$.value.entity)).toBe(first + step);
  }
}

test("Source marks each event that is stepped to, a frame's last included", async () => {
  const test = eventsStudio();
  const position = at(0, "position", { place: placeAt(1), cause: "update", gate: "Apply" });
  await test.openEvents([position, bodyAt(3, 1), bodyAt(3, 2), bodyAt(5, 3)]);
  test.studio.view.selectEntity(WASP);
  await expectSourceToFollowSteps(test, 3);
});

test.skipIf(!hasRealData)("and so it does in a real capture", { timeout: 60_000 }, async () => {
  const test = eventsStudio();
  const file = new Blob([readFileSync(realData("pcap", "training-academy.pcap"))]);
  await test.studio.recordings.open({ files: [{ name: "academy.pcap", file }] });
  test.studio.player.goTo(32_106, { entity: toGuid(0xdcbe58e5) });
  await expectSourceToFollowSteps(test, 30);
});

test("the record behind an event is its own message, of all those in the packet", async () => {
  const { studio, openEvents } = eventsStudio();
  const message = (name: string) =>
    at(0, "message", { record: 9, direction: "server", opcode: 1, name, fields: [] });
  const run = await openEvents([
    message("First"),
    message("Second"),
    bodyAt(0, 1, { record: 9 }),
    message("Third"),
  ]);
  expect(await studio.worker.ask(run, "recordBehind", toFrame(0), 2)).toMatchObject([{ name: "Second" }]);
});

test("of two searches that wait for their service to load, the later one is answered", async () => {
  const delays = [30, 0];
  const load = () => new Promise((done) => setTimeout(done, delays.shift())).then(() => service);
  const { studio, openEvents } = testStudio({ worker: createHost({ onDemand: [load] }) });
  const run = await openEvents(EVENTS);
  const [earlier, later] = await Promise.allSettled(
    ["", "type:body"].map((query) => studio.worker.ask(run, "listAround", "events", query, 10)),
  );
  expect(earlier).toMatchObject({ reason: { name: "AbortError" } });
  expect(later).toMatchObject({ value: { rows: [{ event: { frame: 7 } }, { event: { frame: 400 } }] } });
});

test("a search that gave way, and is wanted again before it has stopped, is answered", async () => {
  const { studio, openEvents } = eventsStudio();
  const { handle } = await openEvents(EVENTS);
  async function thereAndBack(revision: number, options: object) {
    const search = (query: string) => ({
      ...workerQuery(studio.worker, { handle, revision }, "listAround", ["events", query, 10]),
      ...options,
    });
    const observer = new QueryObserver(studio.queryClient, search("type:body"));
    const stop = observer.subscribe(() => {});
    observer.setOptions(search("type:entity"));
    observer.setOptions(search("type:body"));
    await vi.waitFor(() => expect(observer.getCurrentResult().isFetching).toBe(false), 10_000);
    stop();
    return observer.getCurrentResult();
  }
  expect((await thereAndBack(1, {})).error?.name).toBe("AbortError");
  expect((await thereAndBack(2, AGAIN_IF_CANCELLED)).data?.rows).toHaveLength(2);
});
