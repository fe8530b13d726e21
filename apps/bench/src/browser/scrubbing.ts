import { statSync } from "node:fs";
import { crowdRecording, eventsLabel } from "../crowd";
import type { Row, Settings } from "../section";
import { percentile } from "../statistics";
import { type Setting, visit } from "./setting";
import type { Lap } from "./stopwatch";
import type { Tab } from "./tab";

/** Its multiples fall evenly over the recording, each far from the one before. */
const GOLDEN_SHARE = 0.618_033_988_75;

/** Clicks along the playhead's own bar. */
async function seeks(tab: Tab, count: number): Promise<Lap[]> {
  const bar = await tab.playhead.boundingBox();
  if (!bar) throw new Error("The playhead is not on screen.");
  const last = Number(await tab.playhead.getAttribute("aria-valuemax"));
  const laps: Lap[] = [];
  for (let index = 1; index <= count; index++) {
    const share = 0.02 + 0.96 * ((index * GOLDEN_SHARE) % 1);
    const lap = await tab.lap(() => tab.page.mouse.click(bar.x + share * bar.width, bar.y + bar.height / 2));
    if (Math.abs(lap.frame / last - share) > 0.05)
      throw new Error(`A seek to ${share} of the way reached frame ${lap.frame} of ${last}.`);
    laps.push(lap);
  }
  return laps;
}

export async function scrubRows(setting: Setting, { quick, large }: Settings): Promise<Row[]> {
  const path = await crowdRecording(large);
  const events = `${eventsLabel(large)} events by URL`;
  return visit(setting, path, async ({ tab, url, bytesServedBy }) => {
    await tab.open(url);
    const fetched = bytesServedBy((await tab.drawing()).beganAt ?? Number.POSITIVE_INFINITY);
    await tab.rest();
    const loading = await tab.takeLongestTask();
    const laps = await seeks(tab, quick ? 20 : 100);
    const scrubbing = await tab.takeLongestTask();
    const at = (until: "arrived" | "painted", share: number): number =>
      percentile(
        laps.map((lap) => lap[until]),
        share,
      );
    return [
      {
        measure: `Fetched before the first frame, ${events}`,
        unit: "bytes",
        ours: fetched,
        baseline: { name: "the file", value: statSync(path).size },
        target: quick ? undefined : { timesAtMost: 0.02 },
      },
      { measure: `Seek without the drawing, p50, ${events}`, unit: "ms", ours: at("arrived", 0.5) },
      {
        measure: "Seek without the drawing, p95",
        unit: "ms",
        ours: at("arrived", 0.95),
        target: { atMost: 50 },
      },
      { measure: "Seek to paint, p50", unit: "ms", ours: at("painted", 0.5) },
      { measure: "Seek to paint, p95", unit: "ms", ours: at("painted", 0.95) },
      { measure: "Longest main-thread task while loading", unit: "ms", ours: loading },
      { measure: "Longest main-thread task while scrubbing (0 if under 50 ms)", unit: "ms", ours: scrubbing },
    ];
  });
}
