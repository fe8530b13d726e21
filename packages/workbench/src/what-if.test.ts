import { readFileSync } from "node:fs";
import { comparePaired, pairRuns, requireFilter } from "@dreamscope/analysis";
import { hasRealData, realData } from "@dreamscope/fixtures/testing/real-data";
import { bytesInput } from "@dreamscope/importers";
import { expect, it } from "vitest";
import { openInputs } from "./open-inputs";
import { refusedModelSettings } from "./what-if";

async function academy(model) {
  const input = bytesInput("academy.pcap", readFileSync(realData("pcap", "training-academy.pcap")));
  const { recording } = await openInputs([input], { options: { model } });
  const routes = [];
  for await (const batch of recording.read({}, ["route"]))
    routes.push(...batch.filter(({ type }) => type === "route"));
  return { recording, routes };
}

it.skipIf(!hasRealData)(
  "counts each packet of a real capture whose arm a what-if changes",
  async () => {
    const [a, b] = [await academy({}), await academy({ farDistance: 20 })];
    const changed = a.routes.filter(({ arm }, at) => arm !== b.routes[at].arm);
    const pairing = await pairRuns(a.recording, b.recording, { alignment: { mode: "frame" } });
    const { counts, divergences } = await comparePaired(pairing, {
      where: requireFilter("path:arm"),
      limit: 9999,
      count: true,
    });
    const keys = (all) => all.map(({ frame, guid }) => `${frame} ${guid}`).sort();
    expect(b.routes).toHaveLength(a.routes.length);
    expect(changed.length).toBeGreaterThan(50);
    expect(counts.byPath.arm).toBe(changed.length);
    expect(keys(divergences)).toEqual(keys(changed));
    expect(counts.byEntity.filter(({ byPath }) => byPath.arm)).toHaveLength(
      new Set(changed.map(({ guid }) => guid)).size,
    );
  },
  60_000,
);

it("names each setting that the model cannot use", () => {
  const model = {
    farDistance: Number.NaN,
    snapDistance: 0,
    indoorLeashStart: 30,
    indoorLeashMax: 20,
    outdoorLeashStart: 60,
  };
  expect(refusedModelSettings(model).map(({ setting }) => setting)).toEqual([
    "farDistance",
    "indoorLeashStart",
  ]);
});
