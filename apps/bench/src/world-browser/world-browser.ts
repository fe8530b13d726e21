import { facing, type Place, placeIn, toCellId, toFrame, toGuid, type WorldEvent } from "@dreamscope/core";
import { simulate } from "@dreamscope/fixtures";
import { findBrowser, HOW_TO_GET_A_BROWSER, launchOptions } from "@dreamscope/fixtures/testing/browser";
import { inBatches, recordEvents } from "@dreamscope/workbench";
import { chromium } from "@playwright/test";
import { buildStudio } from "../browser/built-studio";
import { workDuring } from "../browser/main-thread";
import { type Setting, visit } from "../browser/setting";
import type { Tab } from "../browser/tab";
import { cachedFile } from "../cache";
import { crowdName } from "../crowd";
import type { Row, Section } from "../section";
import { LARGE_DUNGEON, largeFiles, TOWNS } from "../world/large-files";

const PLAYER = toGuid(0x50000001);
const CROWD = 500;
const FIRST_FRAME = 30;
const POLL_MS = 50;
const PATIENCE_MS = 180_000;
/** Time enough for a town's own landblock to arrive. */
const TOWN_MS = 500;
/** A little longer than the query cache keeps what nothing shows. */
const CACHE_MS = 21_000;

/** The player stands in another town in each frame, and then in the dungeon. */
function tour(): Promise<string> {
  const places: Place[] = [
    ...TOWNS.map((town) => placeIn(toCellId(town * 0x10000 + 0x25), { x: 100, y: 100, z: 40 })),
    placeIn(toCellId(LARGE_DUNGEON * 0x10000 + 0x100), { x: 0, y: 0, z: 0 }),
  ];
  const common = { guid: PLAYER, provenance: "simulated" } as const;
  const events: WorldEvent[] = [
    { ...common, type: "player", frame: toFrame(0) },
    ...places.map(
      (place, frame): WorldEvent => ({
        ...common,
        type: "body",
        frame: toFrame(frame),
        place,
        rotation: facing(0),
        cause: "tick",
      }),
    ),
  ];
  const lists = { sources: [], assumptions: [], warnings: [] };
  const manifest = {
    title: "Tour",
    frames: places.length,
    frameRate: 30,
    durationSeconds: null,
    options: {},
    ...lists,
  };
  return cachedFile("world-tour.mcap", (sink) => recordEvents(sink, manifest, [events]));
}

async function chooseFiles(tab: Tab, files: readonly string[]): Promise<void> {
  await tab.page.getByLabel("Files to open").setInputFiles([...files]);
}

/** The page's content policy forbids Playwright's own polling of an expression. */
async function untilAbove(tab: Tab, counter: "calls" | "pictures", count: number): Promise<void> {
  const deadline = Date.now() + PATIENCE_MS;
  do {
    if (Date.now() > deadline) throw new Error(`The scene's ${counter} stayed at ${count}.`);
    await tab.page.waitForTimeout(POLL_MS);
  } while ((await tab.drawing())[counter] <= count);
}

async function stepAndDraw(tab: Tab, key: string): Promise<void> {
  const { pictures } = await tab.drawing();
  await tab.page.keyboard.press(key);
  await untilAbove(tab, "pictures", pictures);
}

async function pageMemory(tab: Tab): Promise<number> {
  const { page } = tab;
  await tab.rest();
  await page.waitForTimeout(CACHE_MS);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("HeapProfiler.collectGarbage");
  const { usedSize, backingStorageSize } = await devtools.send("Runtime.getHeapUsage");
  return usedSize + backingStorageSize;
}

async function tourRows(setting: Setting, files: readonly string[], towns: number): Promise<Row[]> {
  return visit(setting, await tour(), async ({ tab, url, recordingUrl = "" }) => {
    const at = (frame: number): string =>
      `${url}#url=${encodeURIComponent(recordingUrl)}&frame=${frame}&layer.grid=0`;
    await tab.open(at(0));
    await tab.rest();
    const { calls: bare } = await tab.drawing();
    const started = Date.now();
    await chooseFiles(tab, files);
    await untilAbove(tab, "calls", bare);
    const first = Date.now() - started;

    const held: number[] = [];
    for (let town = 1; town < towns; town++) {
      await stepAndDraw(tab, "ArrowRight");
      await tab.page.waitForTimeout(TOWN_MS);
      if (town === towns / 4 || town === towns - 1) held.push(await pageMemory(tab));
    }
    const [early = 0, late = 0] = held;

    await tab.open(at(TOWNS.length));
    await tab.page.getByRole("region", { name: "Scene" }).getByText("Dungeon 0x0101").first().waitFor();
    await tab.rest();
    const { calls } = await tab.drawing();
    if (calls <= bare) throw new Error("The dungeon was not drawn.");
    return [
      {
        measure: "From choosing the files to the first landblock drawn",
        unit: "ms",
        ours: first,
        target: { atMost: 1000 },
      },
      {
        measure: "Draw calls, a dungeon of 2,000 cells",
        unit: "count",
        ours: calls,
        target: { atMost: 100 },
      },
      {
        measure: `The page's memory after ${towns} towns`,
        unit: "bytes",
        ours: late,
        baseline: { name: `after ${towns / 4}`, value: early },
        target: { timesAtMost: 1.2 },
      },
    ];
  });
}

/** The main thread's script for one step, over the same frames each time. */
async function scriptPerStep({ browser }: Setting, tab: Tab, count: number): Promise<number> {
  const press = async (key: string): Promise<void> => {
    for (let done = 0; done < count; done++) await stepAndDraw(tab, key);
  };
  // The first steps are the compiler's.
  await press("ArrowRight");
  await press("ArrowLeft");
  await tab.rest();
  const { script } = await workDuring(browser, tab.page, () => press("ArrowRight"));
  await press("ArrowLeft");
  return script / count;
}

async function stepRows(setting: Setting, files: readonly string[], count: number): Promise<Row[]> {
  const crowd = await cachedFile(`${await crowdName(0)}-of-${CROWD}.mcap`, (sink) => {
    const { manifest, events } = simulate("crowd", { entities: CROWD, seconds: 8 });
    return recordEvents(sink, manifest, inBatches(events));
  });
  return visit(setting, crowd, async ({ tab, url, recordingUrl = "" }) => {
    await tab.open(`${url}#url=${encodeURIComponent(recordingUrl)}&frame=${FIRST_FRAME}&entity=0x50000002`);
    await tab.page.keyboard.press("Shift+F");
    await tab.rest();
    const without = await scriptPerStep(setting, tab, count);
    const { calls: bare } = await tab.drawing();
    await chooseFiles(tab, files);
    await untilAbove(tab, "calls", bare);
    await tab.rest();
    const ours = await scriptPerStep(setting, tab, count);
    return [
      {
        measure: `Main-thread script for a step with the world, ${CROWD} entities`,
        unit: "ms",
        ours,
        baseline: { name: "without it", value: without },
        target: { timesAtMost: 1.2 },
      },
      {
        measure: `Draw calls with the world, ${CROWD} entities in view`,
        unit: "count",
        ours: (await tab.drawing()).calls,
        target: { atMost: 100 },
      },
    ];
  });
}

export const worldInBrowser: Section = {
  name: "world-browser",
  title: "The game's world in the browser",
  async *run({ quick, note }) {
    if (!findBrowser()) return note(HOW_TO_GET_A_BROWSER);
    note("Making a pair of data files of the real size, and building the studio.");
    const files = await largeFiles(quick);
    const built = buildStudio();
    const setting = { browser: await chromium.launch(launchOptions()), studio: built.folder };
    try {
      yield* await stepRows(setting, files, quick ? 15 : 60);
      yield* await tourRows(setting, files, quick ? 8 : TOWNS.length);
    } finally {
      await setting.browser.close();
      built.remove();
    }
  },
};
