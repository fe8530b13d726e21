import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { simulate } from "@dreamscope/fixtures";
import { COUNT_DRAWING, type Drawing } from "@dreamscope/fixtures/testing/drawing";
import { fileBytes, recordsOf, valleyPlan } from "@dreamscope/fixtures/testing/game-data";
import { writeRecording } from "@dreamscope/recording";
import type { Page } from "@playwright/test";
import { expectAccessible } from "./axe";
import { OPEN, test } from "./served";
import { expect, Studio } from "./studio";

const WANDERER = "entity=0x50000001";
const sceneOf = (page: Page) => page.getByRole("region", { name: "Scene" });
const drawing = (page: Page) => page.evaluate<Drawing>("drawing");

/** The valley's files in a folder beside a program, and a run through it that does not bring its world along. */
async function onDisk(outputDir: string, fault?: string) {
  const game = join(outputDir, "game");
  mkdirSync(game, { recursive: true });
  const records = recordsOf(valleyPlan());
  writeFileSync(join(game, "client_portal.dat"), fileBytes("portal", records.portal));
  writeFileSync(join(game, "client_cell_1.dat"), fileBytes("cell", records.cell));
  writeFileSync(join(game, "client.exe"), "MZ");
  const { manifest, events } = simulate("valley", { fault });
  const recording = join(outputDir, "run.mcap");
  writeFileSync(recording, await writeRecording([...events], { ...manifest, world: undefined }));
  return { game, recording };
}

test("a dropped game folder goes under the open recording, and the checks run on it", async ({
  studio,
  page,
  command,
}, { outputDir }) => {
  const { game, recording } = await onDisk(outputDir, "world/outside-cells");
  const { url } = await command([...OPEN, recording]);
  await page.goto(url);
  await studio.settled();
  await studio.goTo(1100);
  await expect(page.getByRole("img", { name: /^In view.*cell 0x018C01\w\w, as walked/ })).toBeVisible();
  const findings = await studio.tab(/^Findings/);
  const finding = findings.getByRole("option", { name: /world\/outside-cells/ });
  await expect(finding).toHaveCount(0);
  const integrity = await page.getByRole("status", { name: /^Integrity/ }).textContent();

  await studio.drop(join(game, "client_portal.dat"));
  await expect(page.getByText(/client_cell_1.dat is missing/)).toBeVisible();
  await studio.drop(game);
  await expect(finding.first()).toBeVisible();
  await expect(await studio.tab(/^Cells/)).toContainText("0x018C0107");
  await expect(page.getByRole("img", { name: /as walked/ })).toHaveCount(0);
  await expect(page.getByRole("status", { name: /^Integrity/ })).toHaveText(integrity ?? "");
  await studio.isAt(1100);

  await studio.run("Choose the game's data");
  await expect(page.getByRole("table", { name: "Files in use" })).toContainText("client_cell_1.dat");
  await expectAccessible(page, '[role="dialog"]');
  await page.getByRole("button", { name: "Forget" }).click();
  await expect(page.getByRole("table", { name: "Files in use" })).toHaveCount(0);
  await page.keyboard.press("Escape");
  await expect(page.getByRole("img", { name: /as walked/ })).toBeVisible();
});

test("the game's data gives a body's place in its cell, and its checks to a table of sessions", async ({
  studio,
  page,
}, { outputDir }) => {
  const { game, recording } = await onDisk(outputDir, "world/outside-cells");
  const week = join(outputDir, "week");
  mkdirSync(week);
  for (const name of ["a.mcap", "b.mcap"]) copyFileSync(recording, join(week, name));
  await studio.open();
  await studio.drop(recording);
  await studio.shows(/A house/);
  await studio.run("Wanderer");
  await studio.goTo(800);
  await expect(studio.inspector).toContainText("In the cellunknown");
  await studio.drop(game);
  await expect(studio.inspector).toContainText(/In the cell\(-?\d/);
  await studio.drop(week);
  const rows = page.getByRole("table", { name: "Sessions" }).getByRole("row");
  await expect(rows.filter({ hasText: "world/outside-cells" })).toHaveCount(2);
});

test("a link with its polygons lets a reader without the files re-check a probe", async ({
  studio,
  page,
  command,
  browser,
  baseURL,
}, { outputDir }) => {
  const { game, recording } = await onDisk(outputDir);
  const { url } = await command([...OPEN, recording, "--game-data", game]);
  await page.goto(url);
  await studio.settled();
  await expect(sceneOf(page)).toContainText("Trees and scattered rocks are missing");
  await studio.goTo(1100);
  await studio.run("Wanderer", /^Wanderer/);
  await studio.tab("Probe");
  await page.getByRole("button", { name: "Pin the gap in cell 0x018C0107" }).click();
  await expect(studio.inspector).toContainText(/nearest.gap.*holds/);

  await page.getByRole("button", { name: "Evidence link" }).click();
  const field = page.getByRole("dialog").getByRole("textbox", { name: /link/i });
  await expect(field).toHaveValue(/slice=/);
  const named = await field.inputValue();
  await page.getByLabel("Include the game's polygons").check();
  await expect(field).toHaveValue(/polygons=/);
  const embedded = await field.inputValue();

  const reader = new Studio(await (await browser.newContext({ baseURL })).newPage());
  const banner = reader.page.getByRole("complementary", { name: "From the link" });
  await reader.open(new URL(named).hash.slice(1));
  await expect(banner).toContainText("1 pinned probe was not checked");
  await expect(reader.page.getByRole("complementary", { name: "The game's data" })).toContainText(
    "(portal 1, cell 1) are not at hand",
  );
  await reader.page.goto("about:blank");
  await reader.open(new URL(embedded).hash.slice(1));
  await expect(banner).toContainText("1 of 1 pin holds");
  await expect(reader.page.getByRole("rowgroup", { name: "cell 0x018C0107" })).toBeVisible();
  await expect(reader.page).toHaveURL(/polygons=/);
  await reader.page.context().close();
});

test("the built-in world is picked through its cut, rests, and has a map that seeks", async ({
  studio,
  page,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.addInitScript(COUNT_DRAWING);
  // Straight down on the ground floor of the house, which has a loft and a roof over it.
  await studio.open(
    `scenario=valley&frame=190&${WANDERER}&camera=top&target=26977,29675,20&eye=26977,29675,32`,
  );
  async function pickMiddle(owner: string) {
    await expect(async () => {
      await sceneOf(page).click();
      await expect(page.getByRole("region", { name: "Polygon" })).toContainText(owner, { timeout: 2000 });
    }).toPass();
  }
  await pickMiddle("of cell 0x8C9A0101");
  await page.getByRole("button", { name: "Cut at the body" }).click();
  await pickMiddle("of object 0x01000001#1");
  await expect(async () => {
    const { pictures, calls } = await drawing(page);
    await page.waitForTimeout(1500);
    expect(await drawing(page)).toMatchObject({ pictures });
    expect(calls).toBeLessThan(100);
  }).toPass();

  await expect(sceneOf(page)).toContainText("21.7N, 10.4E");
  await page.getByRole("button", { name: "Copy as @teleloc" }).click();
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toMatch(/^@teleloc 0x8C9A0101 \[93\.87\d+ 107\.61\d+ 20\.20\d+\]/);
  await page
    .getByRole("img", { name: "The path of the player: 2 areas, 1 teleport" })
    .click({ position: { x: 200, y: 125 } });
  await expect(sceneOf(page)).toContainText("Dungeon 0x018C");
  expect(await studio.frame()).toBeGreaterThan(1034);
});
