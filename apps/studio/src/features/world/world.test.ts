import { toCellId, toFrame, vec } from "@dreamscope/core";
import { DEFAULT_VIEW } from "@dreamscope/evidence";
import { simulate } from "@dreamscope/fixtures";
import { fileBytes, recordsOf, valleyPlan } from "@dreamscope/fixtures/testing/game-data";
import { buildScene, describeOwner } from "@dreamscope/geometry";
import { writeRecording } from "@dreamscope/recording";
import { filter, firstValueFrom } from "rxjs";
import { expect, test, vi } from "vitest";
import { testStudio } from "../../model/testing/test-studio";
import { createHost } from "../../worker/host";
import { GameDataChoice } from "./choosing/choice";
import { cutFor, FAR } from "./layer/cut";
import { streamAbout } from "./layer/streaming";
import { NearbyWorld, withNearbyWorld } from "./nearby";
import * as service from "./service";
import { WorldState } from "./world-state";

const [HOME, DUNGEON] = [0x8c9a, 0x018c];
const records = recordsOf(valleyPlan());
const named = (name: string, bytes: Uint8Array | string) => ({ name, file: new Blob([bytes.slice()]) });
const portal = named("game/client_portal.dat", fileBytes("portal", records.portal));
const cell = named("game/client_cell_1.dat", fileBytes("cell", records.cell));

function start() {
  const tools = testStudio({ worker: createHost({ atHand: [service] }) });
  return { ...tools, choice: tools.studio.state(GameDataChoice) };
}

test("takes the game's files out of a drop, with the rest of the game's own folder only", async () => {
  const { choice } = start();
  const [capture, readme] = [named("run.pcap", ""), named("game/docs/readme.txt", "")];
  expect(await choice.takeFrom([portal, cell, capture, readme])).toEqual([capture, readme]);
  expect(await choice.takeFrom([portal, cell, capture, readme, named("game/client.exe", "")])).toEqual([
    capture,
  ]);
  expect(choice.chosen$.value?.versions).toEqual({ portal: 1, cell: 1 });
});

test("one file waits for the other, and a bad pair leaves the good one in use", async () => {
  const { choice } = start();
  await choice.takeFrom([portal]);
  expect(choice.failure$.value).toContain("client_cell_1.dat is missing");
  await choice.takeFrom([cell]);
  const chosen = choice.chosen$.value;
  expect(chosen).not.toBeNull();
  await choice.takeFrom([portal, { ...cell, file: cell.file.slice(0, 5000) }]);
  expect(choice.failure$.value).toMatch(/client_cell_1.dat.*cut off/);
  expect(choice.chosen$.value).toBe(chosen);
});

test("files that are chosen later go under the open recording, stream about the camera, and can be taken away", async () => {
  const { studio, choice, arrived } = start();
  const { manifest, events } = simulate("valley", { seconds: 8 });
  const bytes = await writeRecording([...events], { ...manifest, world: undefined });
  const opened = await studio.recordings.open(
    { files: [named("run.mcap", bytes)] },
    { ...DEFAULT_VIEW, frame: toFrame(190) },
  );
  await arrived();
  studio.recordingState(NearbyWorld);
  const nearCells = () => withNearbyWorld(studio, buildScene([])).cells.map(({ cell }) => cell);
  expect(nearCells()).toEqual([]);

  await choice.takeFrom([portal, cell]);
  const world = await firstValueFrom(
    studio.recordingState(WorldState).world$.pipe(filter((each) => each !== null)),
  );
  await world.ready();
  expect(nearCells()).toContain(0x8c9a0101);
  expect(studio.recording$.value?.id).toBe(opened?.id);

  const dumps = buildScene([]);
  const scene = withNearbyWorld(studio, dumps);
  expect(scene.objects.filter(({ kind }) => kind === "entity").map(describeOwner)).toEqual([
    "Door 0x7A9B4001#1",
  ]);
  expect(withNearbyWorld(studio, dumps)).toBe(scene);

  async function loadedAbout(id: number) {
    // An indoor place learns from its own landblock whether it has neighbours.
    for (const _ of [1, 2]) {
      streamAbout(
        { focus: { cell: toCellId(id * 0x10000 + 0x100), ...vec(96, 96, 0) }, distance: 20 },
        world,
      );
      await world.ready();
    }
    return [...world.outdoors.loaded$.value.keys()];
  }
  expect(await loadedAbout(HOME)).toHaveLength(9);
  expect(world.indoors.loaded$.value.get(HOME)?.buildings).toMatchObject([{ cells: { length: 3 } }]);
  expect(await loadedAbout(DUNGEON)).toEqual([DUNGEON]);

  await choice.forget();
  await vi.waitFor(() => expect(nearCells()).toEqual([]), 10_000);
});

test("the cut opens only the subject's building, and digs down to a cellar", () => {
  const room = toCellId(0x8c9a0100);
  const house = { cells: [room], base: 20, bounds: { min: vec(10, 10, 16), max: vec(20, 20, 28) } };
  const cutAt = (cell: number, z: number, view = DEFAULT_VIEW) =>
    cutFor({ view, subject: { entity: {} as never, place: { cell: toCellId(cell), ...vec(15, 15, z) } } }, [
      house,
    ]);
  expect(cutAt(0x8c9a0001, 20).rooms).toBe(FAR);
  expect(cutAt(room, 20)).toMatchObject({ rooms: 22.2, ground: 22.2, within: { min: { x: 9.9 } } });
  expect(cutAt(room, 16)).toMatchObject({ rooms: 18.2, ground: 16.45, within: { min: { x: 4 } } });
  expect(cutAt(0x018c0100, -6).within).toBeUndefined();
  expect(cutAt(room, 20, { ...DEFAULT_VIEW, cutaway: 25 }).shells).toBeCloseTo(25);
});
