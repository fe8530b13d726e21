import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { writeNotesFile } from "@dreamscope/evidence";
import { openRecording } from "@dreamscope/recording";
import { unknownLinesOf } from "@dreamscope/workbench";
import type { Browser, Page } from "@playwright/test";
import { expectAccessible } from "./axe";
import { input } from "./command";
import { fileOf, integrity, pick, recordingOf } from "./evidence";
import { test } from "./served";
import { expect, Studio } from "./studio";

test.use({ expectedErrors: /status of 401|ERR_FAILED|ERR_CONNECTION|ERR_EMPTY/ });

const TOKEN = { DREAMSCOPE_TOKEN: "the team's token" };
const SERVE = ["serve", "--store", "library", "--port", "0"];

async function signIn(page: Page, token = TOKEN.DREAMSCOPE_TOKEN) {
  await page.getByLabel("The library's token").fill(token);
  await page.keyboard.press("Enter");
}

async function colleagueAt(browser: Browser, url: string) {
  const page = await browser.newPage();
  await page.goto(url);
  await signIn(page);
  const studio = new Studio(page);
  await studio.settled();
  return studio;
}

async function writeNote(page: Page, text: string) {
  await page.getByRole("textbox", { name: "New note" }).fill(text);
  await page.keyboard.press("Enter");
}

test("asks for the token, lists, searches and opens; two readers share notes", async ({
  command,
  studio,
  page,
  browser,
}) => {
  const { url } = await command(SERVE, TOKEN);
  const [pushed] = await Promise.all([
    command(["push", input("probe.log"), "--to", url, "--description", "<b>Stuck</b> on the stairs"], TOKEN),
    command(["push", input("debugger.log"), "--to", url], TOKEN),
  ]);
  await page.goto(url);
  await signIn(page, "a guess");
  await expect(page.getByRole("alert")).toHaveText("That is not this library's token.");
  await signIn(page);
  const rows = page.getByRole("table", { name: "Recordings" }).getByRole("rowheader");
  await expect(rows).toHaveCount(2);
  await expectAccessible(page);

  await page.keyboard.type("STAIRS");
  await expect(rows).toHaveText(["probe.log<b>Stuck</b> on the stairs"]);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await studio.shows("probe.log");
  const mine = await studio.tab(/^Notes/);
  await writeNote(page, "The floor is missed here");

  const colleague = await colleagueAt(browser, pushed.url);
  const theirs = await colleague.tab(/^Notes/);
  await expect(theirs).toContainText("The floor is missed here");
  await theirs.getByRole("button", { name: /^Delete the note/ }).click();
  await expect(mine).not.toContainText("The floor is missed here");

  // A note that is written during an outage is sent after it.
  await page.route(/\/notes/, (route) => route.abort());
  await writeNote(page, "Written offline");
  await expect(page.getByRole("button", { name: /1 note not shared yet/ })).toBeVisible();
  await page.unrouteAll();
  await expect(theirs).toContainText("Written offline");
  await colleague.page.close();

  await page.goBack();
  await expect(rows).toHaveCount(2);
});

test("shares a local file by a short link, without its unknown lines", async ({
  command,
  studio,
  page,
  browser,
}, info) => {
  const { url } = await command(SERVE, TOKEN);
  const log = info.outputPath("launch.log");
  writeFileSync(log, `[login] password=hunter2\n${readFileSync(input("probe.log"), "utf8")}`);
  await page.goto(url);
  await signIn(page);
  await expect(page.getByText("The library is empty")).toBeVisible();
  await studio.choose(log);
  await studio.shows("launch.log");
  await studio.goTo(3);

  await page.getByRole("button", { name: "Evidence link" }).click();
  await expect(page.getByRole("dialog")).toContainText(/not understood: left out/);
  await page.getByLabel("Note for the reader").fill("Look at the gap");
  await page.getByRole("radio", { name: "Library or URL" }).check();
  await page.getByRole("button", { name: "Share to the library" }).click();
  const short = await page.getByLabel("Short link", { exact: true }).inputValue();
  expect(short).toMatch(/\/l\/[0-9a-f]{16}$/);
  await expect(page.getByRole("textbox", { name: "Evidence link" })).toHaveValue(/api%2Fv1%2Frecordings/);

  const colleague = await colleagueAt(browser, short);
  await colleague.isAt(3);
  await expect(colleague.page.getByText("Look at the gap")).toBeVisible();
  await expect(colleague.page.getByRole("status", { name: /^Integrity/ })).toContainText(/verified/i);

  // The upload has another hash than the sender's recording, whose later notes go to it all the same.
  await page.keyboard.press("Escape");
  await studio.tab(/^Notes/);
  await writeNote(page, "An afterthought");
  await expect(await colleague.tab(/^Notes/)).toContainText("An afterthought");
  await colleague.page.close();

  const { recordings } = await (await page.request.get(`${url}api/v1/recordings`)).json();
  const stored = `${url}api/v1/recordings/${recordings[0].id}`;
  const recording = await openRecording(await (await page.request.get(stored)).body());
  expect(recording.eventCount).toBeGreaterThan(0);
  expect(await unknownLinesOf(recording)[Symbol.asyncIterator]().next()).toMatchObject({ done: true });
  expect((await command(["push", log, "--to", url], TOKEN)).url).toBe(stored);
});

test("a file that is pushed while it is open shares its notes, also through a change of token", async ({
  command,
  studio,
  page,
}, info) => {
  const { url, child } = await command(SERVE, TOKEN);
  const file = info.outputPath("run.mcap");
  writeFileSync(file, await recordingOf(1, 2));
  await page.goto(url);
  await signIn(page);
  await expect(page.getByText("The library is empty")).toBeVisible();
  await studio.choose(file);
  await expect(integrity(studio)).toBeVisible();
  const panel = await studio.tab(/^Notes/);
  const row = (text: string) => panel.getByRole("listitem").filter({ hasText: text });
  await writeNote(page, "Before the push");
  await expect(row("Before the push")).toContainText("Only in this browser");

  const pushed = await command(["push", file, "--to", url], TOKEN);
  const teamHas = async () =>
    (await (await page.request.get(`${pushed.url}/notes`)).json()).notes
      .map(({ text }: { text: string }) => text)
      .sort();
  await page.getByRole("button", { name: "Library", exact: true }).click();
  await page.getByRole("rowheader").getByRole("link").click();
  await studio.tab(/^Notes/);
  await writeNote(page, "After the push");
  await expect(row("After the push")).toContainText("The team has it");
  const notes = writeNotesFile({ notes: [{ id: "imported", text: "Imported" }] });
  await pick(page.getByRole("button", { name: "Import notes" }), fileOf("notes.json", Buffer.from(notes)));
  await expect(row("Imported")).toContainText("The team has it");
  expect(await teamHas()).toEqual(["After the push", "Imported"]);

  child.kill("SIGKILL");
  await once(child, "exit");
  await row("Before the push")
    .getByRole("button", { name: /^Share/ })
    .click();
  await expect(row("Before the push")).toContainText("Not sent yet");
  await command([...SERVE.slice(0, -1), new URL(url).port], { DREAMSCOPE_TOKEN: "the team's new token" });
  await expect(page.getByRole("complementary", { name: "Sign in to the library" })).toBeVisible();
  await expectAccessible(page);
  await signIn(page, "the team's new token");
  await expect(row("Before the push")).toContainText("The team has it");
  expect(await teamHas()).toEqual(["After the push", "Before the push", "Imported"]);
});
