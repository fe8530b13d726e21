import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { hasRealData, realData } from "@dreamscope/fixtures/testing/real-data";
import type { Page } from "@playwright/test";
import { expectAccessible } from "./axe";
import { at, bodyAt, expectReadout, recordingOf } from "./built-recording";
import { dreamscope, jsonFrom } from "./command";
import { expect, type Studio, test } from "./studio";

test.use({ viewport: { width: 1280, height: 1100 }, permissions: ["clipboard-read", "clipboard-write"] });

const FROZEN = "scenario=run-out-and-back,,symptom/freeze,,20";

interface Report {
  checks: { id: string; status: string; cases: number; lacks: string | null }[];
  findings: { check: string; frame: number; name: string; message: string; count: number; link: string }[];
}

const list = (page: Page) => page.getByRole("listbox", { name: "Findings" });
const detail = (page: Page) => page.getByRole("region", { name: "The chosen finding" });

async function checked(studio: Studio) {
  const panel = await studio.tab(/^Findings/);
  await expect(panel.getByRole("status")).toHaveText("Checked to the end");
  return panel;
}

async function expectSameAsCommand(studio: Studio, path: string) {
  const { checks, findings }: Report = jsonFrom("check", path);
  const panel = await checked(studio);
  expect(findings.length).toBeGreaterThan(0);
  await expect(list(studio.page).getByRole("option").first()).toHaveAttribute(
    "aria-setsize",
    `${findings.length}`,
  );
  for (const { check, frame, message, count } of findings.slice(0, 8)) {
    const row = list(studio.page)
      .getByRole("option")
      .filter({ hasText: `${frame.toLocaleString("en-US")}${check}` });
    await expect(row.filter({ hasText: message }).first()).toContainText(count > 1 ? `×${count}` : check);
  }
  for (const status of ["failed", "passed", "not-checked"]) {
    const expected = checks.filter((check) => check.status === status);
    await panel.getByRole("button", { name: `${expected.length} ${status.replace("-", " ")}` }).click();
    await expect(panel.locator("tbody td:nth-child(-n+2)")).toHaveText(
      expected.flatMap(({ id, cases, lacks }) => [id, lacks ?? cases.toLocaleString("en-US")]),
    );
  }
  return findings;
}

test("the studio's findings are the command's, whose links open on them", async ({ studio, page }, info) => {
  const path = info.outputPath("frozen.mcap");
  dreamscope("simulate", "run-out-and-back", "--fault", "symptom/freeze", "--seconds", "20", "-o", path);
  await studio.open();
  await studio.choose(path);
  await studio.shows("symptom/freeze");
  const finding = (await expectSameAsCommand(studio, path)).find(({ check }) => check === "symptom/drift");
  await studio.open(finding?.link.split("#")[1]);
  await studio.isAt(finding?.frame ?? -1);
  await expect(page.getByRole("region", { name: "Findings at this frame" })).toContainText(
    finding?.message ?? "?",
  );
});

test("they are the command's on a real capture too", async ({ studio }) => {
  test.skip(!hasRealData, "The real captures are absent.");
  const path = realData("pcap", "training-academy.pcap");
  await studio.open();
  await studio.choose(path);
  await studio.shows("training-academy");
  await expectSameAsCommand(studio, path);
});

test("a finding leads to its frame, entity and layer, and so does its link", async ({ studio, page }) => {
  await studio.open(
    "scenario=leash-brakes,,leash/pulled&frame=0&layer.leashes=0&filter.findings=check:pulled",
  );
  await checked(studio);
  const leashes = page.getByRole("button", { name: "Leashes" });
  await expect(leashes).toHaveAttribute("aria-pressed", "false");
  await list(page).press("Enter");
  const frame = Number(/frame (\d+)/.exec(await detail(page).innerText())?.[1]);
  await studio.isAt(frame);
  await expect(leashes).toHaveAttribute("aria-pressed", "true");
  await expect(studio.inspector).toContainText("leash/pulled");

  await page.keyboard.press("g");
  await expect(studio.playhead).not.toHaveAttribute("aria-valuenow", `${frame}`);
  await page.keyboard.press("Shift+G");
  await studio.isAt(frame);

  await detail(page).getByRole("button", { name: "Copy link" }).click();
  await expect(page.getByText("Copied the link")).toBeVisible();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await page.goto("about:blank");
  await page.goto(link);
  await studio.isAt(frame);
  await expect(page.getByRole("region", { name: "Findings at this frame" })).toContainText("leash/pulled");
});

test("findings are counted on the tab, marked on the timeline and found by the palette", async ({
  studio,
  page,
}) => {
  await studio.open(`${FROZEN}&frame=0`);
  await expect(page.getByRole("tab", { name: /^Findings [1-9]/ })).toBeVisible();
  await studio.run("jolt", /symptom\/jolt/);
  await expect(page.getByRole("region", { name: "Findings at this frame" })).toContainText("symptom/jolt");
  await expectReadout(
    page.getByRole("group", { name: "Findings on the timeline" }),
    await studio.frame(),
    /symptom\//,
  );
});

test("a register accepts findings, shows unused entries, and is kept; a bad one is refused", async ({
  studio,
  page,
}) => {
  async function load(divergences: unknown) {
    const chooser = page.waitForEvent("filechooser");
    await page.getByRole("button", { name: "Load a register…" }).click();
    const buffer = Buffer.from(JSON.stringify({ divergences }));
    await (await chooser).setFiles({ name: "known.json", mimeType: "application/json", buffer });
  }
  await studio.open(FROZEN);
  const panel = await checked(studio);
  await expect(panel.getByRole("button", { name: /^[1-9] failed/ })).toBeVisible();
  await panel.getByRole("button", { name: "Register" }).click();
  await load([
    { id: "X-1", checks: "symptom/*", reason: "<b>Known</b>" },
    { id: "X-2", checks: "stream/sealed", reason: "Long fixed." },
  ]);
  await expect(panel.getByRole("button", { name: "0 failed" })).toBeVisible();
  await expect(panel.getByRole("row", { name: /X-2/ })).toContainText("unused");
  await load([{ id: "X-3", checks: "symptom/freez", reason: "A slip." }]);
  await expect(page.getByText(/known\.json.*X-3.*symptom\/freeze/)).toBeVisible();
  await page.reload();
  await checked(studio);
  await expect(detail(page)).toContainText("Accepted as X-1: <b>Known</b>");
});

test("a run that was cut short is judged to its end, as by the command", async ({ studio }, info) => {
  const path = info.outputPath("crashed.mcap");
  dreamscope("simulate", "run-out-and-back", "--fault", "symptom/freeze", "--seconds", "300", "-o", path);
  const whole = readFileSync(path);
  writeFileSync(path, whole.subarray(0, Math.floor(whole.length * 0.6)));
  await studio.open();
  await studio.choose(path);
  await studio.shows("symptom/freeze");
  await expectSameAsCommand(studio, path);
});

test("a large recording at a URL is not downloaded for the checks until they are asked for", async ({
  studio,
  page,
}) => {
  const noise = (frame: number) =>
    createHash("shake128", { outputLength: 600 }).update(`${frame}`).digest("hex");
  const events = Array.from({ length: 4000 }, (_, frame) =>
    at(frame, "log", { tag: "noise", known: false, text: noise(frame), fields: [] }),
  );
  const { buffer } = await recordingOf([bodyAt(0, 1), ...events], { frames: 4000 });
  expect(buffer.length).toBeGreaterThan(2_000_000);
  await page.context().route("**/built.dream", (route) => route.fulfill({ body: buffer }));
  await studio.open("url=built.dream&frame=0&bottom=findings");
  await expect(page.getByText("Nothing has been checked yet")).toContainText("downloading");
  await page.getByRole("button", { name: "Run the checks" }).click();
  await checked(studio);
});

test("axe finds nothing serious in the panel", async ({ studio, page }) => {
  await studio.open(FROZEN);
  const panel = await checked(studio);
  for (const name of ["All findings", "not checked", "Register"]) {
    await panel.getByRole("button", { name }).click();
    await expectAccessible(page, '[aria-label="Over time"]');
  }
});
