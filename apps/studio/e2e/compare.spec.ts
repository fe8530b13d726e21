import { writeFileSync } from "node:fs";
import { toGuid, type WorldEvent } from "@dreamscope/core";
import { hasRealData, realData } from "@dreamscope/fixtures/testing/real-data";
import { skirmish } from "@dreamscope/importers/capture/testing/skirmish";
import type { FileChooser, Page } from "@playwright/test";
import { expectAccessible } from "./axe";
import { at, expectReadout, placeAt, RUNNER, recordingOf } from "./built-recording";
import { input, jsonFrom } from "./command";
import { expect, type Studio, test } from "./studio";

test.use({ viewport: { width: 1280, height: 1100 }, permissions: ["clipboard-read", "clipboard-write"] });

const LATER = 90;
const [DEPARTS, RETURNS, DEPARTS_AGAIN] = [200, 230, 260];

const verdict = (page: Page) => page.getByRole("status", { name: "Verdict" });
const table = (page: Page) => page.getByRole("table", { name: "Side by side" });
const row = (page: Page, name: string) =>
  table(page)
    .getByRole("row")
    .filter({ has: page.getByRole("rowheader", { name, exact: true }) });

/** A runner that walks east, and if it hops, is half a metre up for two stretches. */
function walk(title: string, { start = 0, hops = false, guid = RUNNER } = {}) {
  const events: WorldEvent[] = [at(start, "identity", { guid, name: "Runner", kind: "creature" })];
  for (let frame = 0; frame < 300; frame++) {
    const isUp = hops && frame >= DEPARTS && (frame < RETURNS || frame >= DEPARTS_AGAIN);
    events.push(
      at(start + frame, "body", { guid, place: placeAt(frame / 16, isUp ? 0.5 : 0), cause: "tick" }),
    );
  }
  return recordingOf(events, { title, frames: start + 300 });
}

type Files = Parameters<FileChooser["setFiles"]>[0];

async function pick(page: Page, button: string, files: Files) {
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("dialog").getByRole("button", { name: button }).click();
  await (await chooser).setFiles(files);
}

async function openA(studio: Studio, files: Files, title: string) {
  await studio.open();
  await studio.choose(files);
  await studio.shows(title);
  await studio.page.getByRole("button", { name: "Compare…" }).click();
}

async function compareWalks(studio: Studio, b: Parameters<typeof walk>[1]) {
  await openA(studio, await walk("Before"), "Before");
  await pick(studio.page, "Choose files…", await walk("After", b));
}

async function set(page: Page, label: string | RegExp, text: string) {
  await page.getByLabel(label).fill(text);
  await page.keyboard.press("Enter");
}

test("two runs need not be lined up by hand, and one playhead drives both", async ({ studio, page }) => {
  await compareWalks(studio, { start: LATER, hops: true });
  await expect(verdict(page)).toHaveText(
    `The runs first differ at frame ${DEPARTS} (frame ${DEPARTS + LATER} of B).`,
  );
  await page.getByRole("button", { name: "First divergence" }).click();
  await studio.isAt(DEPARTS);
  await expect(row(page, "Body")).toContainText("0.500 m");

  await page.keyboard.press("ArrowLeft");
  await expect(table(page)).toContainText(`B frame ${DEPARTS + LATER - 1}`);
  await expect(row(page, "Body")).not.toContainText("0.500");
  for (const [key, frame] of [
    ["v", DEPARTS],
    ["v", DEPARTS_AGAIN],
    ["Shift+V", DEPARTS],
  ] as const) {
    await page.keyboard.press(key);
    await studio.isAt(frame);
    await expect(table(page)).toContainText(`B frame ${frame + LATER}`);
  }

  await expect(row(page, "Body")).toContainText("0.500 m");
  await page.getByRole("button", { name: "Copy as Markdown" }).click();
  await expect(page.getByText("Copied the table")).toBeVisible();
  const markdown = await page.evaluate(() => navigator.clipboard.readText());
  expect(markdown).toContain(
    `| A: Before, frame ${DEPARTS} | B: After, frame ${DEPARTS + LATER} | Difference |`,
  );

  await studio.tab("Plots");
  await expect(page).toHaveURL(/bottom=plots/);
  await studio.open(`${new URL(page.url()).hash.replace(/^#v=1&|&sum=.*/g, "")}&plot=body.z`);
  await expectReadout(
    page.getByRole("listitem", { name: "Body z" }),
    DEPARTS + 10,
    /0\.000 m.*Run B.*0\.500 m/s,
  );
});

test("the user's alignment and tolerance are used, and held in the address", async ({ studio, page }) => {
  await compareWalks(studio, { start: LATER, hops: true });
  await page.getByRole("combobox", { name: "Align" }).selectOption("by time");
  await expect(verdict(page)).toContainText(`first differ at frame 0.`);
  await set(page, /^Shift/, "3");
  await expect(verdict(page)).toContainText(`first differ at frame ${DEPARTS}`);
  await page.getByRole("combobox", { name: "Align" }).selectOption("on an event");
  await set(page, "The event to align on", "arm:teleport");
  await expect(page.getByRole("alert")).toContainText('no event matches "arm:teleport"');
  await expect(table(page)).toContainText("B frame");
  await set(page, "The event to align on", "body.x>=5");
  await expect(page.getByLabel(/^Shift/)).toHaveValue(`${LATER}`);
  for (const [label, text, message] of [
    [/^Shift/, "1.5", "a whole number of frames"],
    [/^Tolerance/, "-1", "from 0 up"],
  ] as const) {
    await set(page, label, text);
    await expect(page.getByLabel(label)).toHaveAttribute("aria-invalid", "true");
    await expect(page.getByRole("alert")).toContainText(message);
  }
  await set(page, /^Tolerance/, "0.6");
  await expect(verdict(page)).toContainText("equal within 0.6 m");

  await expect(page).toHaveURL(/=0\.6/);
  await page.reload();
  await expect(verdict(page)).toContainText("equal within 0.6 m");
  await page.getByRole("button", { name: "End the comparison" }).click();
  await expect(page.getByRole("button", { name: "Choose run B…" })).toBeVisible();
  await expect(page).not.toHaveURL(/b\.id=/);
});

test("runs with nothing in common say so, until their entities are matched", async ({ studio, page }) => {
  await compareWalks(studio, { guid: toGuid(0x80000777) });
  await expect(verdict(page)).toContainText("nothing in common");
  for (const button of ["Pair", "Pair 1 entity by name"]) {
    await page.getByRole("button", { name: "Match entities…" }).click();
    if (button !== "Pair") await page.getByRole("button", { name: "Unpair Runner" }).click();
    await page.getByRole("button", { name: button, exact: true }).click();
    await expect(page.getByRole("list", { name: "Pairs" })).toContainText("0x80000777");
    await page.keyboard.press("Escape");
    await expect(verdict(page)).toContainText("The runs are equal");
  }
});

test("a scenario equals itself, and with a stream fault has a first differing delta", async ({
  studio,
  page,
}) => {
  await studio.open("scenario=delta-stream");
  for (const [fault, outcome] of [
    ["No fault", "are equal"],
    ["stream/local-id", "first differ"],
  ] as const) {
    await page.getByRole("button", { name: "Compare…" }).click();
    await page.getByRole("combobox", { name: "Fault" }).selectOption(fault);
    await page.getByRole("button", { name: "Compare", exact: true }).click();
    await expect(verdict(page)).toContainText(outcome);
  }
  await page.getByText("First differing delta").click();
  await expect(
    page.getByRole("table", { name: "First differing delta" }).locator('[data-differs="true"]'),
  ).toContainText("localId");
});

test("a file that cannot be read is refused in the dialog, and run A stays", async ({ studio, page }) => {
  await openA(studio, await walk("Before"), "Before");
  await pick(page, "Choose files…", {
    name: "junk.bin",
    mimeType: "text/plain",
    buffer: Buffer.alloc(64, 1),
  });
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("junk.bin");
  await page.keyboard.press("Escape");
  await studio.shows("Before");
});

async function whatIf(studio: Studio, path: string, title: string, metres: string) {
  const expected = jsonFrom("diff", path, "--far-distance", metres);
  expect(expected.equal).toBe(false);
  await openA(studio, path, title);
  await set(studio.page, "Far distance", metres);
  await expect(verdict(studio.page)).toHaveText(expected.verdict);
  await expect(studio.page.getByText(`With far distance ${metres} m`)).toBeVisible();
  return expected;
}

test("a what-if gives the command's result, and after a reload asks for the capture", async ({
  studio,
  page,
}, info) => {
  const path = info.outputPath("skirmish.pcap");
  writeFileSync(path, skirmish().pcap());
  const expected = await whatIf(studio, path, "skirmish", "1");
  await expect(page).toHaveURL(/b\.id=/);
  await page.reload();
  await expect(verdict(page)).toHaveText(expected.verdict);
  await page.getByRole("button", { name: "Compare…" }).click();
  await set(page, "Indoor leash start", "30");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("beyond the leash's maximum");
  await page.getByLabel("Indoor leash start").fill("5");
  await page.getByLabel("Far distance").fill("96");
  await pick(page, "Choose the capture", await walk("Not the capture"));
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("the very files");
  await pick(page, "Choose the capture", path);
  await expect(verdict(page)).toContainText("The runs are equal");
});

test("the command's link to a what-if opens from the capture alone", async ({ studio, page }, info) => {
  const path = info.outputPath("skirmish.pcap");
  writeFileSync(path, skirmish().pcap());
  const expected = jsonFrom("diff", path, "--far-distance", "1");
  await page.goto(`./${new URL(expected.link).hash}`);
  await expect(page.getByRole("dialog")).toContainText("skirmish.pcap");
  await pick(page, "Choose files", path);
  await expect(verdict(page)).toHaveText(expected.verdict);
  await studio.isAt(expected.firstDivergence.frame);
});

test("a what-if of a real capture gives the command's result", async ({ studio, page }) => {
  test.skip(!hasRealData, "The real captures are absent.");
  const { counts } = await whatIf(
    studio,
    realData("pcap", "training-academy.pcap"),
    "training-academy",
    "20",
  );
  await page.getByRole("button", { name: `arm ${counts.arm}`, exact: true }).click();
  await expect(page.getByRole("status", { name: "Divergences that match" })).toContainText(
    `${counts.arm} of`,
  );
  await page.getByRole("button", { name: "First divergence" }).click();
  await expect(page.getByRole("table", { name: "Why this arm, in both runs" })).toContainText(
    /< 96 m.*≥ 20 m/s,
  );
});

test("a debugger log stands beside a resolve capture, and axe finds nothing serious", async ({
  studio,
  page,
}) => {
  await openA(
    studio,
    ["capture.jsonl", "0x7F7F0100.json", "0x7F7F0102.json"].map((name) => input(`cellar/${name}`)),
    "capture",
  );
  await expect(page.getByRole("form", { name: "A scenario" })).toBeVisible();
  await expectAccessible(page, '[role="dialog"]');
  await pick(page, "Choose files…", input("debugger.log"));
  await expect(row(page, "Ever stood on the floor at Z 20.00").getByRole("cell")).toHaveText([
    "no",
    "yes",
    "differs",
  ]);
  await expect(row(page, "In the world")).toHaveCount(0);
  await expectAccessible(page, '[aria-label="Over time"]');

  await page.getByRole("button", { name: "B's keys and clocks…" }).click();
  await page.getByLabel("Meaning of rad in BPA").selectOption("radius");
  await page.getByRole("button", { name: "Read again" }).click();
  await expect(page.getByText("Read run B again.")).toBeVisible();
});
