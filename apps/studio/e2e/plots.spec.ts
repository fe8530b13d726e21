import type { Page } from "@playwright/test";
import { at, bodyAt, expectReadout, pixelsOf, pointAt, recordingOf, serve } from "./built-recording";
import { savedBy } from "./command";
import { expect, test } from "./studio";

test.use({ viewport: { width: 1280, height: 1100 } });

const PLOTS = "entity=0x80000001&bottom=plots";

const plot = (page: Page, name: string) => page.getByRole("listitem", { name });

async function exported(page: Page) {
  const button = page.getByRole("button", { name: "Export this range as CSV" });
  return (await savedBy(page, () => button.click())).trimEnd().split("\n");
}

test("while dragging, the plot, the playhead and the inspector never show different frames", async ({
  studio,
  page,
}) => {
  const events = Array.from({ length: 800 }, (_, frame) => bodyAt(frame, 5, frame / 8));
  await serve(studio, await recordingOf(events, { frames: 800 }), `${PLOTS}&frame=0&plot=body.z`);
  const row = plot(page, "Body z");
  await expect(row.locator("data")).toHaveText("0.000 m");
  await expect(studio.inspector).toContainText(/, 10\.0+, 0\.0+\)/);
  const seen = await studio.inspector.evaluateHandle((inspector) => {
    const samples: number[][] = [];
    const text = (selector: string, attribute: string) =>
      Number(document.querySelector(selector)?.getAttribute(attribute));
    requestAnimationFrame(function sample() {
      samples.push([
        text('[aria-label="Playhead"]', "aria-valuenow"),
        Number(document.querySelector("[data-playhead]")?.textContent),
        text('[aria-label="Plots"] data', "value") * 8,
        Math.round(Number(/, 10\.0+, ([\d.]+)\)/.exec(inspector.textContent ?? "")?.[1]) * 8),
      ]);
      requestAnimationFrame(sample);
    });
    return samples;
  });
  await page.mouse.move(...(await pointAt(row, 20)));
  await page.mouse.down();
  await page.mouse.move(...(await pointAt(row, 700)), { steps: 15 });
  await page.mouse.up();
  await expect.poll(() => studio.frame()).toBeGreaterThan(698);
  const samples = await seen.jsonValue();
  expect(new Set(samples.map(([frame]) => frame)).size).toBeGreaterThan(3);
  expect(samples.filter((frames) => new Set(frames).size > 1)).toEqual([]);
});

test("a sparse series of a remote recording is drawn from its summary, and play asks nothing more for it", async ({
  studio,
  page,
}) => {
  const bodies = Array.from({ length: 420_000 }, (_, index) =>
    bodyAt(index >> 3, Math.sin(index) * 90, Math.cos(index * 7) * 90),
  );
  const queues = [0, 20_000, 40_000].map((frame, depth) => at(frame, "queue", { depth }));
  const file = await recordingOf([...queues, ...bodies], { frames: 52_500 });
  await page.addInitScript(() => {
    const asked: string[] = [];
    const post = Worker.prototype.postMessage;
    Object.assign(window, { asked });
    Worker.prototype.postMessage = function (message, ...rest: []) {
      asked.push(message?.argumentList?.[1]?.value);
      post.call(this, message, ...rest);
    };
  });
  const seriesAsked = () =>
    page.evaluate(() => Reflect.get(window, "asked").filter((name: unknown) => name === "series").length);
  const sent = await serve(studio, file, `${PLOTS}&frame=0&plot=queue.depth`);
  await expectReadout(plot(page, "Queue depth"), 45_000, "Queue depth: 2");
  const before = await seriesAsked();
  expect(before).toBeGreaterThan(0);

  await page.keyboard.press("Space");
  await expect.poll(() => studio.frame()).toBeGreaterThan(60);
  expect(await seriesAsked()).toBe(before);
  expect(sent.reduce((sum, bytes) => sum + bytes)).toBeLessThan(file.buffer.length / 3);
});

test("a spike of one frame shows at every zoom, and what is unknown is a gap", async ({ studio, page }) => {
  const events = Array.from({ length: 20_000 }, (_, index) =>
    bodyAt(index + 10_000, 5, index === 7777 ? 50 : 1),
  );
  await serve(studio, await recordingOf(events, { frames: 30_000 }), `${PLOTS}&frame=17777&plot=body.z`);
  const row = plot(page, "Body z");
  await expectReadout(row, 5000, "Body z: unknown");
  await expectReadout(row, 25_000, /Body z: 1\.000 m$/);
  for (let zoom = 0; zoom < 4; zoom++) {
    await expectReadout(row, 17_777, "50.000 m");
    await expect.poll(() => pixelsOf(row, "accent", 0.2)).toBeGreaterThan(3);
    for (let press = 0; press < 3; press++) await page.keyboard.press("+");
  }
  await page.keyboard.press("Home");
  await expect(row).toContainText("The recording has no such value");
});

test("a plot is picked, follows the selection until it is pinned, and names its threshold", async ({
  studio,
  page,
}) => {
  await studio.open("scenario=run-out-and-back&frame=300&entity=0x50000002&bottom=plots");
  await page.getByRole("button", { name: "Add a plot" }).click();
  await page.getByRole("combobox", { name: "Add a plot" }).fill("distance to");
  await page.keyboard.press("Enter");
  const row = plot(page, "Distance to player");
  await expect(row).toContainText(/Courier.*1\d\d\.\d+ m simulated.*far snap at 96 m/);
  await studio.run("Town Guard");
  await row.getByRole("button", { name: "Keep on Town Guard" }).click();
  await studio.run("Courier");
  await expect(page).toHaveURL(/entity=0x50000002/);
  await expect(page).toHaveURL(/plot=distance(,|%2C)0x80000102/);
  await expect(row).toContainText("Town Guard");
  await row.getByRole("button", { name: "Remove" }).click();
  await expect(row).toHaveCount(0);
});

test("the export has every frame of the range at full resolution, and no formula", async ({
  studio,
  page,
}) => {
  const events = Array.from({ length: 5000 }, (_, frame) => bodyAt(frame, Math.fround(frame / 1000)));
  const others = [at(0, "identity", { name: "=cmd()" }), at(3000, "queue", { depth: 4 })];
  await serve(
    studio,
    await recordingOf([...others, ...events], { frames: 5000 }),
    `${PLOTS}&frame=0&range=1500-4499&plot=body.x&plot=queue.depth`,
  );
  const rows = await exported(page);
  expect(rows[0]).toMatch(/^frame,seconds,"'=cmd\(\) 0x80000001 body\.x",/);
  expect(rows).toHaveLength(3001);
  expect(rows[1]).toBe("1500,50,1.5,simulated,,");
  expect(rows[1504]).toBe("3003,100.1,3.003,simulated,4,simulated");
});

test("a number in a tagged log line is picked by tag and key", async ({ studio, page }) => {
  const lines = [94.5, 94.25, 97.125, 94].map(
    (pz) => `[fcl] seed=0xA9B40031 px=155.3 py=16.0 pz=${pz} picked=0xA9B40170\n`,
  );
  await studio.open("scenario=jump-and-land");
  await studio.choose({ name: "cells.log", mimeType: "text/plain", buffer: Buffer.from(lines.join("")) });
  await studio.shows("cells");
  await studio.run("Add a plot");
  await page.getByRole("combobox", { name: "Add a plot" }).fill("fcl pz");
  await page.getByRole("option", { name: "[fcl] pz" }).click();
  const row = plot(page, "[fcl] pz");
  await page.mouse.click(...(await pointAt(row, 2)));
  await studio.isAt(2);
  await expect(row).toContainText("97.125 recorded");
  expect((await exported(page)).map((each) => each.split(",")[2])).toEqual([
    "log:fcl:pz",
    "94.5",
    "94.25",
    "97.125",
    "94",
  ]);
});
