import { writeFileSync } from "node:fs";
import { expect, Studio, test } from "./studio";

// DuckDB's worker logs each mistake that it returns. Typing over coloured text makes Chromium try an inline style.
test.use({
  expectedErrors: /exception_type|Applying inline style/,
  permissions: ["clipboard-read", "clipboard-write"],
});

test("a ready query leads to its frame, and its pinned result is re-checked on a click", async ({
  studio,
  page,
  context,
}) => {
  const fetched: string[] = [];
  context.on("request", (request) => fetched.push(request.url()));
  await studio.open("scenario=run-out-and-back,1,,,12&frame=0");
  const panel = await studio.tab("Query");
  await expect(panel.getByRole("textbox", { name: "SQL" })).toBeVisible();
  expect(fetched.filter((url) => url.includes("duckdb"))).toEqual([]);

  await studio.run("largest snaps", "The largest snaps");
  const rows = panel.getByRole("listbox", { name: "Result" }).getByRole("option");
  await expect(rows.first()).toBeVisible({ timeout: 90_000 });
  await panel.getByRole("button", { name: "Sort by frame" }).click();
  await rows.filter({ hasText: /^129/ }).click();
  await studio.isAt(129);
  await expect(studio.inspector).toContainText("Pack Beast");

  await panel.getByRole("button", { name: "Copy the result" }).click();
  await page.getByRole("menuitem", { name: "Copy as CSV" }).click();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
    /^frame,event,guid,name,arm,metres,provenance\n\d/,
  );
  await panel.getByRole("button", { name: "Histogram" }).click();
  await expect(panel.getByRole("img", { name: "Histogram of metres" })).toBeVisible();
  await panel.getByRole("button", { name: /^Pin the query/ }).click();
  await expect(page).toHaveURL(/&result=/);
  await panel.getByRole("button", { name: "Show the rows on the timeline" }).click();
  await expect(page.getByRole("group", { name: "Query on the timeline" })).toBeVisible();

  const link = page.url();
  await page.close();
  const reader = new Studio(await context.newPage());
  fetched.length = 0;
  await reader.page.goto(link);
  const banner = reader.page.getByRole("complementary", { name: "The link's query" });
  await expect(banner).toContainText("It has not been run here");
  await expect(reader.page.getByRole("banner")).toContainText("Data matches");
  expect(fetched.filter((url) => url.includes("duckdb"))).toEqual([]);
  await banner.getByRole("button", { name: "Run the query" }).click();
  await expect(banner).toContainText(/The query gives its \d+ rows/, { timeout: 90_000 });
  expect(fetched.filter((url) => !url.includes(new URL(link).host))).toEqual([]);
});

test("the editor completes and points at a mistake, a query can be cancelled, and a file is a check", async ({
  studio,
  page,
}, info) => {
  await studio.open("scenario=run-out-and-back,1,,,6&frame=40&bottom=query");
  const panel = await studio.tab("Query");
  const editor = panel.getByRole("textbox", { name: "SQL" });
  await editor.click();
  await page.keyboard.type("FROM route SELECT bodyToT");
  await page.getByRole("option", { name: /^bodyToTarget/ }).click();
  await page.keyboard.type(", jmp ");
  await studio.isAt(40);
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(panel.getByRole("alert")).toContainText('line 1, column 33: Referenced column "jmp"', {
    timeout: 90_000,
  });
  await expect(editor.locator(".cm-lintRange-error")).toHaveText("jmp");
  await panel.getByRole("button", { name: "Tables" }).click();
  await panel.getByText("packets", { exact: true }).first().click();

  await editor.fill("SELECT sum(range) FROM range(1e15::BIGINT)");
  await panel.getByRole("button", { name: "Run", exact: true }).click();
  await expect(panel.getByRole("progressbar")).toBeVisible();
  await panel.getByRole("button", { name: "Cancel" }).click();

  const file = info.outputPath("far.sql");
  writeFileSync(file, "SELECT frame, guid, 'Far again' AS message FROM snaps WHERE arm = 'FarSnapPlacement'");
  await panel.getByRole("button", { name: "Checks" }).click();
  const picker = page.waitForEvent("filechooser");
  await panel.getByRole("button", { name: "Load checks…" }).click();
  await (await picker).setFiles(file);
  await expect(page.getByRole("tabpanel", { name: /^Findings/ })).toContainText("Far again", {
    timeout: 90_000,
  });
});
