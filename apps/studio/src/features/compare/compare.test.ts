import { readFileSync } from "node:fs";
import { bytesInput } from "@dreamscope/importers";
import { DRUDGE } from "@dreamscope/importers/capture/testing/messages";
import { openInputs } from "@dreamscope/workbench";
import { filter, firstValueFrom } from "rxjs";
import { describe, expect, it, vi } from "vitest";
import { pickFiles } from "../../bindings/files";
import { testStudio } from "../../model/testing/test-studio";
import { createHost } from "../../worker/host";
import * as links from "../links/service";
import { SourceFiles } from "../opening";
import { namedFile, RUNNER, threeDrudges, twoClients, WATCHER } from "../opening/testing/captures";
import { divergenceAt, divergenceMarks, stepDivergence } from "./go-to-divergence";
import { ComparisonOutcome, DIVERGENCE_FILTER } from "./outcome";
import { ComparisonRequest } from "./request";
import * as compare from "./service";
import { startComparison } from "./start-comparison";

vi.mock("../../bindings/files", () => ({ pickFiles: vi.fn() }));

const WHAT_IF = { model: { farDistance: 20 } };
const BY_FRAME = { alignment: { mode: "frame" } } as const;
const sample = (path: string) =>
  namedFile(path, readFileSync(new URL(`../../../../../fixtures/inputs/${path}`, import.meta.url)));

async function opened(...files) {
  const { studio } = testStudio({ worker: createHost({ atHand: [compare, links] }) });
  studio.state(SourceFiles);
  const [request, { outcome$ }] = [studio.state(ComparisonRequest), studio.state(ComparisonOutcome)];
  await studio.recordings.open({ files });
  const settled = (where = "") =>
    firstValueFrom(
      outcome$.pipe(
        filter(
          ({ share, list, error }) => error !== undefined || (share === undefined && list?.where === where),
        ),
      ),
    );
  const importAgain = (change) => request.importAgain(studio.recording$.value, change);
  return { studio, request, settled, importAgain };
}

async function whatIf() {
  const bench = await opened(namedFile("drudges.pcap", threeDrudges()));
  startComparison(bench.studio, await bench.importAgain(WHAT_IF), BY_FRAME);
  return bench;
}

describe("a what-if", () => {
  it("counts every changed arm, and steps through each one in a frame", async () => {
    const { studio, settled } = await whatIf();
    const all = (await settled()).list;
    expect(all.counts.byPath.arm).toBe(6);
    expect(all.counts.total).toBeGreaterThan(6);

    studio.view.setFilter(DIVERGENCE_FILTER, "path=arm");
    expect((await settled("path=arm")).list.counts).toMatchObject({ matching: 6, total: all.counts.total });
    const visited = [];
    for (const which of ["first", "next", "next", "next", "previous"] as const) {
      await stepDivergence(studio, which);
      const { frame, entity } = studio.view$.value;
      visited.push([frame, entity - DRUDGE]);
    }
    expect(visited).toEqual([
      [30, 0],
      [30, 1],
      [30, 2],
      [60, 0],
      [30, 2],
    ]);
    expect(divergenceAt(studio, studio.player.position)).toMatchObject({ path: "arm", guid: DRUDGE + 2 });
    expect((await firstValueFrom(divergenceMarks(studio))).map(({ frame }) => frame)).toEqual([30, 60]);
  });

  it("keeps run B when the filter to align on matches nothing", async () => {
    const { request, settled } = await whatIf();
    await settled();
    request.changeOptions({ alignment: { mode: "event", on: "arm:teleport" } });
    const { lineup, list, error } = await settled();
    expect(error).toBeUndefined();
    expect(lineup.refused).toEqual([{ setting: "on", message: expect.stringContaining("no event matches") }]);
    expect(list.counts.byPath.arm).toBe(6);
  });

  it("asks for the capture alone after dumps are added, and again after a wrong file", async () => {
    const capture = threeDrudges();
    const { source } = await openInputs([bytesInput("drudges.pcap", capture)]);
    const { studio, importAgain } = await opened(
      namedFile("saved.mcap", await source.read(0, await source.size())),
    );
    await studio.recordings.reopen({ files: [sample("cellar/0x7F7F0100.json")] });
    expect(studio.recording$.value.manifest.sources).toHaveLength(2);

    const sameSize = capture.with(capture.length - 1, 1);
    for (const wrong of [namedFile("other.pcap", twoClients()), namedFile("drudges.pcap", sameSize)]) {
      vi.mocked(pickFiles).mockResolvedValueOnce([wrong]);
      await expect(importAgain(WHAT_IF)).rejects.toThrow("the very files that were imported: drudges.pcap.");
    }
    vi.mocked(pickFiles).mockResolvedValueOnce([namedFile("renamed.pcap", capture)]);
    expect((await importAgain(WHAT_IF)).manifest.options).toEqual(WHAT_IF);
    expect((await importAgain({ client: "openac" })).title).toContain("by the rules of OpenAC");
    expect(pickFiles).toHaveBeenCalledTimes(3);
  });
});

it("times each move from one client of a capture to the other", async () => {
  const { studio, settled, importAgain } = await opened(namedFile("server.pcap", twoClients()));
  const run = await importAgain({ player: WATCHER });
  expect(run.title).toBe("server.pcap, as Watcher 0x5000000B saw it");
  startComparison(studio, run, { alignment: { mode: "clock" } });
  const { lineup } = await settled("guid:0x5000000A");
  const [arrivals] = await studio.worker.ask(studio.recording$.value, "arrivals", lineup.pair);
  expect(arrivals).toMatchObject({ guid: RUNNER, sentInA: [30, 60, 90] });
  expect(arrivals.moves.map(({ delayMs }) => delayMs)).toEqual([40, null, 120]);
});

it("reads run B again with a debugger key mapped", async () => {
  const { request } = await opened(sample("cellar/capture.jsonl"));
  const run = await request.openRunB({ files: [sample("debugger.log")] });
  const again = await request.importAgain(run, { keyMeanings: { rad: "radius" } });
  expect(again.manifest.options.keyMeanings).toEqual({ rad: "radius" });
  expect(again.id).not.toBe(run.id);
});
