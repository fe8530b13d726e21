import { simulate } from "@dreamscope/fixtures";
import { inBatches, recordEvents } from "@dreamscope/workbench";
import { cachedFile } from "../cache";
import { crowdName } from "../crowd";
import type { Row, Settings } from "../section";
import { median } from "../statistics";
import { workDuring } from "./main-thread";
import { type Setting, visit } from "./setting";
import type { Lap } from "./stopwatch";
import type { Tab } from "./tab";

/** By then everyone is moving, and has a queue and a leash. */
const FIRST_FRAME = 30;
const PAUSE_MS = 3000;
/** Time enough for all that the studio puts off until the playhead rests. */
const REST_MS = 400;
/** The size of crowd for which the targets are set. */
const TARGET_CROWD = 500;
const STEP_BUDGET_MS = 8;

async function crowdOf(entities: number): Promise<string> {
  return cachedFile(`${await crowdName(0)}-of-${entities}.mcap`, (sink) => {
    const { manifest, events } = simulate("crowd", { entities, seconds: entities > TARGET_CROWD ? 3 : 8 });
    return recordEvents(sink, manifest, inBatches(events));
  });
}

/** Gives the median lap. */
async function step(tab: Tab, direction: 1 | -1, count: number): Promise<Omit<Lap, "frame">> {
  const laps: Lap[] = [];
  while (laps.length < count)
    laps.push(await tab.lap(() => tab.page.keyboard.press(direction > 0 ? "ArrowRight" : "ArrowLeft")));
  const start = laps[0]?.frame ?? 0;
  if (laps.some(({ frame }, index) => frame !== start + direction * index))
    throw new Error("A step reached the wrong frame.");
  return {
    arrived: median(laps.map(({ arrived }) => arrived)),
    painted: median(laps.map(({ painted }) => painted)),
  };
}

/** With no stopwatch, whose own script would be counted as the page's. */
async function stepUnwatched(tab: Tab, count: number, apartMs: number): Promise<void> {
  const frameNow = async (): Promise<number> => Number(await tab.playhead.getAttribute("aria-valuenow"));
  const [start, { pictures }] = [await frameNow(), await tab.drawing()];
  for (let done = 0; done < count; done++) {
    await tab.page.keyboard.press("ArrowRight");
    await tab.page.waitForTimeout(apartMs);
  }
  const drawn = (await tab.drawing()).pictures - pictures;
  if ((await frameNow()) !== start + count || drawn < count)
    throw new Error(`Of ${count} steps, ${drawn} were drawn.`);
}

async function picturesWhilePaused(tab: Tab): Promise<number> {
  await tab.rest();
  const { pictures } = await tab.drawing();
  await tab.page.waitForTimeout(PAUSE_MS);
  return (await tab.drawing()).pictures - pictures;
}

export async function stepRows(setting: Setting, { quick }: Settings, entities: number): Promise<Row[]> {
  const crowd = `${entities.toLocaleString("en-US")} entities`;
  const targeted = entities === TARGET_CROWD;
  const count = (targeted ? 60 : 20) / (quick ? 2 : 1);
  return visit(setting, await crowdOf(entities), async ({ tab, url, recordingUrl }) => {
    await tab.open(
      `${url}#url=${encodeURIComponent(recordingUrl ?? "")}&frame=${FIRST_FRAME}&entity=0x50000002`,
    );
    await tab.rest();
    await tab.page.keyboard.press("Shift+F");
    await tab.page.locator('[aria-pressed="true"]', { hasText: "Orbit" }).waitFor();
    await tab.rest();
    // The first steps are the compiler's.
    await step(tab, 1, count);
    const forward = await step(tab, 1, count);
    const back = await step(tab, -1, count);
    const work = await workDuring(setting.browser, tab.page, () =>
      stepUnwatched(tab, count, 2 * forward.painted),
    );
    const { calls, instances } = await tab.drawing();
    if (instances < entities) throw new Error(`The scene drew ${instances} shapes for ${crowd}.`);
    const rows: Row[] = [
      { measure: `Draw calls, ${crowd} in view`, unit: "count", ours: calls, target: { atMost: 100 } },
      {
        measure: `Main-thread script for a step, ${crowd}`,
        unit: "ms",
        ours: work.script / count,
        target: targeted ? { atMost: STEP_BUDGET_MS } : undefined,
      },
      { measure: `All main-thread work for a step, ${crowd}`, unit: "ms", ours: work.all / count },
      { measure: `From the key to the paint, ${crowd}`, unit: "ms", ours: forward.painted },
      {
        measure: `A step back, without the drawing, ${crowd}`,
        unit: "ms",
        ours: back.arrived,
        baseline: { name: "a step forward", value: forward.arrived },
        target: { timesAtMost: 1.5 },
      },
    ];
    if (!targeted) return rows;
    await step(tab, -1, count);
    await tab.rest();
    const alone = await workDuring(setting.browser, tab.page, () => stepUnwatched(tab, count, REST_MS));
    return [
      ...rows,
      {
        measure: `Script for a lone step and the rest after it, ${crowd}`,
        unit: "ms",
        ours: alone.script / count,
        target: { atMost: STEP_BUDGET_MS },
      },
      {
        measure: `Frames drawn in ${PAUSE_MS / 1000} s of pause`,
        unit: "count",
        ours: await picturesWhilePaused(tab),
        target: { atMost: 0 },
      },
    ];
  });
}
