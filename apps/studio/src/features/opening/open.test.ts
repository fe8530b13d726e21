import { expect, it } from "vitest";
import { testStudio } from "../../model/testing/test-studio";
import { importAgain, openFiles, warningsOf } from "./open";
import { namedFile, twoClients, WATCHER } from "./testing/captures";

it("reads a capture again for another player and then by other rules, and keeps the playhead", async () => {
  const { studio } = testStudio();
  await openFiles(studio, [namedFile("server.pcap", twoClients())]);
  studio.player.goTo(45);
  await importAgain(studio, { player: WATCHER });
  const { manifest } = await importAgain(studio, { client: "openac" });
  expect(manifest.options).toEqual({ player: WATCHER, client: "openac" });
  expect(studio.view$.value.frame).toBe(45);
});

it("names no flag of the command in a warning that 0.1.0 stored", () => {
  const advice = "Open it by itself, or state how many seconds later it starts";
  const manifest = { warnings: [`${advice}: --offset b.log=SECONDS`] };
  expect(warningsOf({ manifest, warnings: [] })).toEqual([`${advice}.`]);
});
