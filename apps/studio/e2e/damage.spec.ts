import { writeFileSync } from "node:fs";
import { eventToLine } from "@dreamscope/core";
import type { Page } from "@playwright/test";
import { at, bodyAt, placeAt, recordingOf, serve } from "./built-recording";
import { expect, type Studio, test } from "./studio";

const FRAMES = 3000;
const xAt = (frame: number) => 10 + frame / 20 + Math.sin(frame) / 2;
const walk = () =>
  recordingOf(
    Array.from({ length: FRAMES }, (_, frame) => bodyAt(frame, xAt(frame))),
    { frames: FRAMES },
    { chunkEvents: 50, keyframeEvents: 100 },
  );

/** Where in the file the chunk of events that starts at this frame lies. */
const chunkAt = (buffer: Buffer, frame: number) =>
  buffer.indexOf("zstd", buffer.indexOf(`"kind":"events","from":${frame},`));

const expectBodyAt = (studio: Studio, frame: number) =>
  expect(studio.inspector).toContainText(xAt(frame).toFixed(3));
const notices = (page: Page) => page.getByRole("status", { name: "Notices" });
const progress = (page: Page) => page.getByRole("progressbar", { name: "Opening" });

/** An event log with a frame for each of its tiny events. Over 16 MB, it is imported to private storage. */
function writeLog(path: string, events: number) {
  const lines = Array.from({ length: events }, (_, frame) =>
    eventToLine(at(frame, "body", { place: placeAt(xAt(frame % FRAMES)) })),
  );
  writeFileSync(path, `${lines.join("\n")}\n`);
  return path;
}

/** Holds the worker's reads of a file at a byte until the function that this gives is called. */
async function holdReadsAt(page: Page, offset: number) {
  const [worker] = page.workers();
  await worker.evaluate((offset) => {
    const { slice } = Blob.prototype;
    const released = new Promise((release) => Object.assign(globalThis, { release }));
    Blob.prototype.slice = function (start = 0, end) {
      const part = slice.call(this, start, end);
      const read = part.arrayBuffer.bind(part);
      if (start >= offset && (this as File).name?.endsWith(".jsonl"))
        part.arrayBuffer = () => released.then(read);
      return part;
    };
  }, offset);
  return () => worker.evaluate("release()");
}

const storedFiles = (page: Page) =>
  page.evaluate(async () => {
    const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle("recordings", {
      create: true,
    });
    const names = [];
    for await (const name of folder.keys()) names.push(name);
    return names;
  });

test("a large import streams to private storage, and is scrubbed before it ends", async ({
  studio,
  page,
}, info) => {
  await studio.open();
  const release = await holdReadsAt(page, 12_000_000);
  await studio.choose(writeLog(info.outputPath("long.jsonl"), 150_000));
  await expect(page.getByRole("banner")).toContainText("long.jsonl");
  await studio.goTo(1234);
  await expectBodyAt(studio, 1234);
  const box = await studio.playhead.boundingBox();
  await studio.playhead.click({ position: { x: (box?.width ?? 0) / 2, y: 5 } });
  await expect.poll(() => studio.frame()).toBeGreaterThan(5000);
  await expect(progress(page)).toBeVisible();
  const growing = await storedFiles(page);
  expect(growing).toHaveLength(1);

  const scrubbedTo = await studio.frame();
  await release();
  await studio.settled();
  await expect(studio.playhead).toHaveAttribute("aria-valuemax", "149999");
  await studio.isAt(scrubbedTo);
  await studio.goTo(147_500);
  await expectBodyAt(studio, 500);
  expect(await storedFiles(page)).toEqual(growing);
});

test("a recording that is forgotten while open keeps its file until it is closed", async ({
  studio,
  page,
}) => {
  const startPage = () => page.getByRole("button", { name: "Open…" }).click();
  const recent = page.getByRole("region", { name: "Recent" });
  await studio.open();
  await studio.choose(await walk());
  await studio.shows("Built");
  await startPage();
  await recent.getByRole("button", { name: /^Built/ }).click();
  await studio.settled();
  await startPage();
  await recent.getByRole("button", { name: "Forget Built" }).click();
  await expect(recent).toHaveCount(0);
  await page.getByRole("button", { name: /^Back to/ }).click();
  await studio.goTo(2500);
  await expectBodyAt(studio, 2500);
  expect(await storedFiles(page)).toHaveLength(1);

  await startPage();
  await page.getByRole("button", { name: /^Inventory with a rollback/ }).click();
  await expect.poll(() => storedFiles(page)).toEqual([]);
});

test("a million tiny events show progress, and can be cancelled", async ({ studio, page }, info) => {
  await studio.open();
  await holdReadsAt(page, 100_000_000);
  await studio.choose(writeLog(info.outputPath("million.jsonl"), 1_000_000));
  const share = async () => Number(await progress(page).getAttribute("value"));
  await expect.poll(share).toBeGreaterThan(0);
  const early = await share();
  await expect.poll(share).toBeGreaterThan(early);
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(progress(page)).toHaveCount(0);
  await expect.poll(() => storedFiles(page)).toEqual([]);
  await studio.choose(await walk());
  await studio.shows("Built");
});

test("a full browser store is reported, and the import goes on in memory", async ({ studio, page }, info) => {
  await studio.open();
  const session = await page.context().newCDPSession(page);
  await session.send("Storage.overrideQuotaForOrigin", {
    origin: new URL(page.url()).origin,
    quotaSize: 100_000,
  });
  await studio.choose(writeLog(info.outputPath("long.jsonl"), 150_000));
  await expect(notices(page)).toContainText("storage is full", { timeout: 90_000 });
  await studio.shows("long.jsonl");
  await studio.goTo(147_500);
  await expectBodyAt(studio, 500);
  await expect.poll(() => storedFiles(page)).toEqual([]);
});

test("the file of a crashed run opens up to its cut, and says so", async ({ studio, page }) => {
  const file = await walk();
  await studio.open();
  await studio.choose({ ...file, buffer: file.buffer.subarray(0, chunkAt(file.buffer, 2000) + 40) });
  await expect(notices(page)).toContainText(/cut short.*after frame 1999/);
  await expect(studio.playhead).toHaveAttribute("aria-valuemax", "1999");
  await studio.goTo(1999);
  await expectBodyAt(studio, 1999);
});

test("a damaged chunk is a gap that shows no stale state, and play goes through it", async ({
  studio,
  page,
}) => {
  const file = await walk();
  for (const frame of [0, 1500])
    file.buffer.fill(0, chunkAt(file.buffer, frame) + 30, chunkAt(file.buffer, frame) + 60);
  await studio.open();
  await studio.choose(file);
  await studio.shows("Built");
  await expectBodyAt(studio, 99);
  await studio.goTo(1499);
  await expectBodyAt(studio, 1499);

  const gap = page.getByRole("status", { name: "Gap" });
  await studio.goTo(1520);
  await expect(gap).toContainText("unknown in frames 1,500 to 1,599");
  await expect(studio.inspector).not.toContainText(xAt(1499).toFixed(3));
  await expect(studio.inspector).toContainText("Unknown");
  await gap.getByRole("button", { name: "Go to frame 1,600" }).click();
  await expectBodyAt(studio, 1600);

  await studio.goTo(1580);
  await page.getByRole("button", { name: "Play" }).click();
  await expect.poll(() => studio.frame()).toBeGreaterThan(1600);
  await expect(gap).toHaveCount(0);
});

test.describe(() => {
  test.use({ expectedErrors: /Failed to load resource/ });

  test("a failed range request is reported, and tried again on request", async ({ studio, page }) => {
    await serve(studio, await walk());
    let down = true;
    await page
      .context()
      .route("**/built.dream", (route) => (down ? route.fulfill({ status: 503 }) : route.fallback()));
    await studio.run("2500", /^Go to frame/);
    await expect(notices(page)).toContainText("the server answered 503");
    await studio.isAt(0);
    down = false;
    await notices(page).getByRole("button", { name: "Try again" }).click();
    await studio.isAt(2500);
    await expectBodyAt(studio, 2500);
    await expect(page.getByRole("status", { name: "Gap" })).toHaveCount(0);
  });
});
