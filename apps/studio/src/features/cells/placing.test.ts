import { readFileSync } from "node:fs";
import { yawOf } from "@dreamscope/geometry";
import { expect, test } from "vitest";
import type { Studio } from "../../model/studio";
import { testStudio } from "../../model/testing/test-studio";
import { MeasureTool } from "../../scene/measure";
import { createHost } from "../../worker/host";
import { dumpsOf } from "./geometry";
import { place, removePlacement } from "./placing";
import * as service from "./service";

const SHELL = 0x01000002;
const start = () => testStudio({ worker: createHost({ atHand: [service] }) });
const sceneOf = (studio: Studio) => dumpsOf(studio.recording$.value as never);
const dump = (name: string) => ({
  name,
  file: new Blob([readFileSync(new URL(`../../../../../fixtures/inputs/cellar/${name}`, import.meta.url))]),
});

test("a placement keeps its yaw as typed, and removing it gives the first recording back", async () => {
  const { studio } = start();
  const first = await studio.recordings.open({
    files: ["0x7F7F0100.json", "0x01000002.gfxobj.json"].map(dump),
  });
  await place(studio, { object: SHELL, x: 1, y: 2, z: 3, yaw: 33.33 });
  expect(sceneOf(studio).objects.map(({ transform }) => String(yawOf(transform)))).toEqual(["33.33"]);
  await removePlacement(studio, SHELL);
  expect(sceneOf(studio)).toMatchObject({ objects: [], unplaced: [{ object: SHELL }] });
  expect(studio.recording$.value?.id).toBe(first?.id);
});

test("a placement that came with a recording can be removed, and made again", async () => {
  const { studio } = start();
  const first = await studio.recordings.open({ origin: { kind: "scenario", scenario: { name: "cellar" } } });
  const placed = () => sceneOf(studio).objects.map(({ id }) => id);
  const others = placed().filter((id) => id !== SHELL);
  expect(placed()).toContain(SHELL);
  await removePlacement(studio, SHELL);
  expect(placed()).toEqual(others);
  expect(studio.recording$.value?.frames).toBe(first?.frames);
  await place(studio, { object: SHELL, x: 1, y: 2, z: 3, yaw: 0 });
  expect(placed()).toContain(SHELL);
  await removePlacement(studio, SHELL);
  expect(placed()).toEqual(others);
});

test("a measurement ends with its recording", async () => {
  const { studio, openScenario } = start();
  await openScenario();
  studio.recordingState(MeasureTool).toggleMeasure();
  expect(studio.recordingState(MeasureTool).measure$.value).toEqual([]);
  await openScenario();
  expect(studio.recordingState(MeasureTool).measure$.value).toBeNull();
});
