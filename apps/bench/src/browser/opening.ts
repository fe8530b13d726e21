import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { hasRealData, realData } from "@dreamscope/fixtures/testing/real-data";
import type { Row, Settings } from "../section";
import { median } from "../statistics";
import { type Setting, visit } from "./setting";

/** Its web viewer, gzipped: a published figure, not measured here. */
const RERUN_BYTES = 14_500_000;

/** Every file that the page and its worker fetch until the first scenario is on screen and at rest. */
export function firstLoadRows(setting: Setting): Promise<Row[]> {
  return visit(setting, undefined, async ({ tab, url }) => {
    const fetched = new Set<string>(["index.html"]);
    tab.page.context().on("request", (request) => {
      if (request.url().startsWith(`${url}assets/`)) fetched.add(request.url().slice(url.length));
    });
    await tab.open(url);
    await tab.rest();
    if (![...fetched].some((name) => name.includes("worker")))
      throw new Error("The worker's script was not counted.");
    const ours = [...fetched].reduce(
      (sum, name) => sum + gzipSync(readFileSync(join(setting.studio, name)), { level: 9 }).length,
      0,
    );
    return [
      {
        measure: "First load, gzipped: page, scene, worker, WebAssembly and fonts",
        unit: "bytes",
        ours,
        baseline: { name: "Rerun's web viewer, as published", value: RERUN_BYTES },
        target: { atMost: 1_000_000 },
      },
    ];
  });
}

export async function dropRows(setting: Setting, { quick, note }: Settings): Promise<Row[]> {
  if (!hasRealData) {
    note("The academy capture is absent, so its drop is not timed.");
    return [];
  }
  const times: number[] = [];
  while (times.length < (quick ? 1 : 3)) {
    await visit(setting, undefined, async ({ tab, url }) => {
      await tab.open(url);
      await tab.rest();
      const { painted } = await tab.lap(() => tab.drop(realData("pcap", "training-academy.pcap")));
      await tab.page.getByRole("banner").getByText("training-academy").first().waitFor();
      times.push(painted);
      return [];
    });
  }
  return [
    {
      measure: "The academy capture, from its drop to the screen",
      unit: "ms",
      ours: median(times),
      target: { atMost: 2000 },
    },
  ];
}
