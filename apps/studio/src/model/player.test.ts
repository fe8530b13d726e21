import { DEFAULT_VIEW } from "@dreamscope/evidence";
import { simulate } from "@dreamscope/fixtures";
import { writeRecording } from "@dreamscope/recording";
import { expect, test } from "vitest";
import { entityDelta } from "./testing/events";
import { testStudio } from "./testing/test-studio";

test("the player goes through its named states, and ignores play with nothing open", async () => {
  const { studio, openScenario, arrived } = testStudio();
  const states: string[] = [];
  studio.player.state$.subscribe((state) => states.push(state));
  studio.player.play();
  await openScenario();
  studio.player.togglePlay();
  studio.player.stepEvent(1);
  await arrived();
  studio.player.play();
  await openScenario();
  expect(states).toEqual(["closed", "paused", "playing", "searching", "paused", "playing", "paused"]);
});

test("play follows the clock at the chosen speed, keeps part frames, and stops when paused", async () => {
  const { studio, openScenario, passTime } = testStudio();
  await openScenario(100);
  studio.player.play();
  for (let tick = 0; tick < 5; tick++) passTime(21);
  expect(studio.player.position.frame).toBe(103);
  studio.player.changeSpeed(1);
  passTime(100);
  expect(studio.player.position.frame).toBe(109);
  studio.player.pause();
  passTime(100);
  expect(studio.player.position.frame).toBe(109);
});

test("after a stall, play goes on by half a second and does not leap", async () => {
  const { studio, openScenario, passTime } = testStudio();
  await openScenario(100);
  studio.player.play();
  passTime(60_000);
  expect(studio.player.position.frame).toBe(115);
});

test("play pauses at the end, and starts over from there", async () => {
  const { studio, openScenario, passTime } = testStudio();
  await openScenario();
  studio.player.goTo(studio.player.lastFrame() - 1);
  studio.player.play();
  passTime(400);
  expect([studio.player.state$.value, studio.player.position.frame]).toEqual([
    "paused",
    studio.player.lastFrame(),
  ]);
  studio.player.togglePlay();
  expect([studio.player.state$.value, studio.player.position.frame]).toEqual(["playing", 0]);
});

test("a loop shows its last frame, and then its first", async () => {
  const { studio, openScenario, passTime } = testStudio();
  await openScenario(18);
  studio.view.change({ loop: { from: 10, to: 20 } });
  studio.player.play();
  passTime(200);
  expect(studio.player.position.frame).toBe(20);
  passTime(200);
  expect(studio.player.position.frame).toBe(10);
});

test("a position is a frame and an event, and a frame alone is its end", async () => {
  const { studio, openScenario, arrived } = testStudio();
  const { eventCount, lastEvent } = await openScenario(249);
  expect(eventCount).toBeGreaterThan(2);
  studio.player.goTo({ frame: 249, event: 1 });
  const within = await arrived();
  expect(within).toMatchObject({ frame: 249, event: 1 });
  expect(within.lastEvent).not.toEqual(lastEvent);
  studio.player.stepFrames(1);
  expect(await arrived()).toMatchObject({ frame: 249, event: undefined, lastEvent });
});

test("a position beyond the recording is its end, with no event", async () => {
  const { studio, openScenario } = testStudio();
  await openScenario();
  studio.player.goTo({ frame: 1e9, event: 1 });
  expect(studio.player.position).toEqual({ frame: studio.player.lastFrame(), event: undefined });
});

test("quick steps by event all count", async () => {
  const { studio, openScenario, arrived } = testStudio();
  await openScenario(248);
  studio.player.stepEvent(1);
  studio.player.stepEvent(1);
  expect(await arrived()).toMatchObject({ frame: 249, event: 2 });
});

test("a step past the last event says so, and stays", async () => {
  const { studio, openScenario, arrived } = testStudio();
  await openScenario();
  studio.player.goTo(Infinity);
  studio.player.stepEvent(1);
  expect((await arrived()).frame).toBe(studio.player.lastFrame());
  expect(studio.notices.list$.value.map(({ text }) => text)).toEqual(["There is no later event."]);
});

test("play starts at the loop's start when the playhead is outside the loop", async () => {
  const { studio, openScenario } = testStudio();
  await openScenario();
  studio.view.change({ loop: { from: 100, to: 130 } });
  for (const [from, start] of [
    [5, 100],
    [200, 100],
    [110, 110],
  ] as const) {
    studio.player.goTo(from);
    studio.player.togglePlay();
    expect(studio.player.position.frame).toBe(start);
  }
});

test("a loop that is switched off and on keeps its range, until another recording opens", async () => {
  const { studio, openScenario } = testStudio();
  await openScenario(300);
  studio.view.change({ loop: { from: 10, to: 20 } });
  studio.player.toggleLoop();
  expect(studio.view$.value.loop).toBeUndefined();
  studio.player.toggleLoop();
  expect(studio.view$.value.loop).toEqual({ from: 10, to: 20 });
  await openScenario(300);
  studio.player.toggleLoop();
  expect(studio.view$.value.loop).toEqual({ from: 240, to: 360 });
});

test("a recording that was cut before its frame rate was written plays at the speed of its clock", async () => {
  const { studio, arrived, passTime } = testStudio();
  const { manifest, events } = simulate("run-out-and-back");
  const bytes = await writeRecording([...events], { ...manifest, frameRate: null }, { chunkEvents: 1000 });
  const file = new Blob([bytes.slice(0, Math.floor(bytes.length / 2))]);
  const cut = await studio.recordings.open({ files: [{ name: "cut.mcap", file }] }, DEFAULT_VIEW);
  expect(cut).toMatchObject({ finished: false, manifest: { frameRate: null } });
  await arrived();
  studio.player.play();
  for (let tick = 0; tick < 4; tick++) passTime(255);
  expect(studio.player.position.frame).toBe(30);
});

test("a jump during play replays no delta from before it, and every delta after it", async () => {
  const { studio, openEvents, arrived, passTime } = testStudio();
  await openEvents([0, 50, 101, 200].map((frame) => entityDelta(frame, "Updated")));
  const frames: number[] = [];
  studio.moments.replay.deltas$.subscribe(({ frame }) => frames.push(frame));
  studio.player.skipIdle$.next(false);
  studio.player.play();
  studio.player.seek(100);
  passTime(100);
  expect((await arrived()).frame).toBe(103);
  expect(frames).toEqual([101]);
});
