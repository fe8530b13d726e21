import { expect, test, vi } from "vitest";
import { createHost } from "../worker/host";
import { FeatureState } from "./feature";
import { memoryStorage, testStudio } from "./testing/test-studio";

class ViewFollower extends FeatureState {
  readonly view$ = this.latestOf(this.studio.view$, this.studio.view$.value);
}

test("a recording's state is disposed with it, and the studio's stays until the studio goes", async () => {
  const { studio, openScenario } = testStudio();
  await openScenario();
  const [ofStudio, ofRecording] = [studio.state(ViewFollower), studio.recordingState(ViewFollower)];
  await studio.recordings.refresh();
  expect(studio.recordingState(ViewFollower)).toBe(ofRecording);
  await openScenario(7);
  expect(studio.recordingState(ViewFollower)).not.toBe(ofRecording);
  expect([ofRecording.view$.value.frame, ofStudio.view$.value.frame]).toEqual([0, 7]);
  expect([ofRecording.signal.aborted, ofStudio.signal.aborted]).toEqual([true, false]);
  studio.dispose();
  expect(ofStudio.signal.aborted).toBe(true);
});

test("two studios share no state", () => {
  const [a, b] = [testStudio().studio, testStudio().studio];
  a.shell.toggleTheme();
  a.view.showPanel("left", "cells");
  expect([a.shell.theme$.value, b.shell.theme$.value]).toEqual(["light", "dark"]);
  expect(b.view$.value.panels.left).toBeUndefined();
  expect(a.state(ViewFollower)).not.toBe(b.state(ViewFollower));
});

test("preferences are read from, and written to, the keys that earlier releases used", () => {
  const storage = memoryStorage();
  storage.setItem("dreamscope.theme", '"light"');
  const { studio } = testStudio({ storage });
  studio.player.skipIdle$.next(false);
  expect(studio.shell.theme$.value).toBe("light");
  expect(storage.getItem("dreamscope.skip-idle")).toBe("false");
});

test("a file that cannot be opened leaves the open recording, and one that can closes it in the worker", async () => {
  const worker = createHost();
  const close = vi.spyOn(worker, "close");
  const { studio, openScenario } = testStudio({ worker });
  const { handle } = await openScenario();
  await studio.recordings.open({
    files: [{ name: "noise.bin", file: new Blob([new Uint8Array([1, 2, 3])]) }],
  });
  expect(studio.recordings.failure$.value).toContain("noise.bin");
  expect(studio.recording$.value?.handle).toBe(handle);
  expect(close).not.toHaveBeenCalledWith(handle);
  await openScenario();
  expect(close).toHaveBeenCalledWith(handle);
});

test("a running seek finishes, and of those waiting only the newest is sought", async () => {
  const { studio, openScenario, arrived } = testStudio();
  await openScenario();
  const shown: number[] = [];
  studio.moment$.subscribe(({ frame }) => shown.push(frame));
  studio.moments.accompany(async (_, { frame }) => {
    if (frame === 10) for (const next of [20, 30, 40]) studio.player.goTo(next);
    return () => undefined;
  });
  studio.player.goTo(10);
  await vi.waitFor(() => expect(studio.player.position.frame).toBe(40));
  await arrived();
  expect(shown.filter((frame) => frame > 0)).toEqual([10, 40]);
});

test("stepping on replays the deltas on the way, and a jump replays none", async () => {
  const { studio, openScenario, arrived } = testStudio();
  await openScenario();
  const frames: number[] = [];
  studio.moments.replay.deltas$.subscribe(({ frame }) => frames.push(frame));
  studio.player.goTo(200);
  await arrived();
  expect(frames).toEqual([]);
  studio.player.stepFrames(100);
  await arrived();
  expect(frames.length).toBeGreaterThan(0);
  expect(frames.filter((frame) => frame <= 200 || frame > 300)).toEqual([]);
});

test("contributions are sorted by their order, then by who came first", () => {
  const { contributions } = testStudio().studio;
  contributions.add({
    commands: [
      { heading: "late", commands: [], order: 1 },
      { heading: "first", commands: [] },
    ],
  });
  contributions.add({ commands: [{ heading: "second", commands: [] }] });
  expect(contributions.all("commands").map(({ heading }) => heading)).toEqual(["first", "second", "late"]);
});
