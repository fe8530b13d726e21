import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import AxeBuilder from "@axe-core/playwright";
import { toFrame } from "@dreamscope/core";
import { findLinks } from "@dreamscope/evidence";
import { bytesSource, openRecording } from "@dreamscope/recording";
import { createVerifier, openableFrom } from "@dreamscope/workbench";
import { BufferSource, Input, WEBM } from "mediabunny";
import { banner, COURIER, fileOf, integrity, pick, pin, recordingOf, saved, share, test } from "./evidence";
import { expect, type Studio } from "./studio";

const AT_400 = "scenario=run-out-and-back,1,,,20&frame=400&entity=0x50000002";
const MARKUP = '</script><img src=x onerror="document.title=1"> **bold** | =1+1';

const notesOf = ({ page }: Studio) => page.getByRole("list", { name: "Notes" }).getByRole("listitem");

test("notes outlast a reload, are marked on the timeline, go with a link and go through a file", async ({
  studio,
  page,
  stranger,
}, info) => {
  await studio.open(`${AT_400}&loop=380-420`);
  await expect(integrity(studio)).toBeVisible();
  await page.keyboard.press("n");
  await expect(page.getByLabel("New note")).toBeFocused();
  const written = {
    "On frame 400": MARKUP,
    "On frames 380–420": "The turn",
    "On 0x50000002": "Lags throughout",
  };
  for (const [label, text] of Object.entries(written)) {
    await page.getByLabel("What the note is on").selectOption({ label });
    await page.getByLabel("New note").fill(text);
    await page.getByLabel("New note").press("Enter");
  }
  await page.getByRole("button", { name: "Edit the note on frames 380–420" }).press("Enter");
  await page.getByLabel("Note", { exact: true }).fill("The slow turn");
  await page.keyboard.press("Enter");
  const listed = ["0x50000002Lags throughout", "frames 380–420The slow turn", `frame 400${MARKUP}`];
  await expect(notesOf(studio)).toHaveText(listed);
  const file = await saved(
    page.getByRole("button", { name: "Export the notes" }),
    info.outputPath("notes.json"),
  );
  const url = await (await share(studio)).link();
  expect((await new AxeBuilder({ page }).include('[role="dialog"]').analyze()).violations).toEqual([]);

  // With no notes in the address, only the browser can have kept them.
  await page.goto("about:blank");
  await studio.open(AT_400);
  await expect(page.getByRole("group", { name: "Notes on the timeline" })).toBeVisible();
  await studio.tab(/^Notes/);
  await page.getByRole("button", { name: "frames 380–420", exact: true }).click();
  await studio.isAt(380);
  await page.close();

  const reader = await stranger(url);
  await expect(notesOf(reader)).toHaveText(listed);
  await reader.page.getByRole("button", { name: "Delete the note on frame 400" }).click();
  await expect(notesOf(reader)).toHaveCount(2);
  await pick(
    reader.page.getByRole("button", { name: "Import notes" }),
    fileOf("wrong.json", Buffer.from("[]")),
  );
  await expect(reader.page.getByRole("status", { name: "Notices" })).toContainText(
    "wrong.json: not a Dreamscope notes file",
  );
  await pick(reader.page.getByRole("button", { name: "Import notes" }), file);
  await expect(notesOf(reader)).toHaveText(listed);
});

test("a reload during play keeps a half-written note, and brings back no deleted note or pin", async ({
  studio,
  page,
}) => {
  await studio.open(`${AT_400}&loop=380-420`);
  await expect(integrity(studio)).toBeVisible();
  await pin(studio, "Depth");
  await page.keyboard.press("n");
  await page.getByLabel("New note").fill("A mistake");
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/pin=.*mistake/);
  await page.getByLabel("New note").fill("Half a th");
  await studio.tab("Plots");
  await studio.tab(/^Notes/);
  await page.getByRole("button", { name: /^Play/ }).first().click();
  await page.getByRole("button", { name: /^Delete the note/ }).click();
  await page.getByRole("button", { name: /^Unpin/ }).click();
  await expect(page).not.toHaveURL(/pin=|mistake/);
  await page.reload();
  await expect(page.getByLabel("New note")).toHaveValue("Half a th");
  await expect(notesOf(studio)).toHaveCount(0);
});

test("a note on an entity takes the inspector from an item to that entity", async ({ studio, page }) => {
  await studio.open(`${AT_400}&item=0x80000999`);
  await expect(integrity(studio)).toBeVisible();
  await page.keyboard.press("n");
  await page.getByLabel("What the note is on").selectOption({ label: "On 0x50000002" });
  await page.getByLabel("New note").fill("Lags throughout");
  await page.getByLabel("New note").press("Enter");
  await expect(studio.inspector).toContainText("0x80000999 · item");
  await notesOf(studio).getByRole("button", { name: "0x50000002", exact: true }).click();
  await expect(studio.inspector).toContainText("Courier");
});

test("copies Markdown that verifies against the recording", async ({ studio, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await studio.open(AT_400);
  await expect(integrity(studio)).toBeVisible();
  await pin(studio, "Depth");
  const { dialog, button } = await share(studio);
  await dialog.getByRole("radio", { name: "In the link" }).check();
  await dialog.getByLabel("Note for the reader").fill(MARKUP);
  await button("Copy as Markdown").click();
  await expect(page.getByText("Copied the Markdown")).toBeVisible();
  const markdown = await page.evaluate(() => navigator.clipboard.readText());
  expect(markdown).toMatch(/\| 0x50000002 \| queue\.depth \| \d+ \| 400 \| simulated \|/);
  expect(markdown).toContain("bold");
  expect(markdown).not.toMatch(/(?<!\\)<img|\*\*bold/);
  const verify = createVerifier({
    files: [await openableFrom(bytesSource(await recordingOf(), "run.mcap"))],
  });
  const verdicts = await Promise.all(findLinks(markdown).map(({ fragment }) => verify(fragment)));
  expect(verdicts).toMatchObject([{ status: "verified", frame: 400, pins: [{ status: "holds" }] }]);
});

test("saves a captioned picture, a clip and a recording of the range", async ({ studio, page }, info) => {
  await studio.open(`${AT_400}&loop=395-404`);
  await expect(integrity(studio)).toBeVisible();
  await expect(page.getByRole("img", { name: /^In view.*Courier/ })).toBeVisible();
  const { dialog, button } = await share(studio);
  const heightOf = async (name: string) =>
    readFileSync(await saved(button("Picture"), info.outputPath(name))).readUInt32BE(20);
  const bare = await heightOf("bare.png");
  await dialog.getByLabel("Note for the reader").fill("A line for the caption");
  expect(await heightOf("noted.png")).toBeGreaterThan(bare);
  // A flat picture of this size packs into a few kilobytes.
  expect(readFileSync(info.outputPath("bare.png")).length).toBeGreaterThan(30_000);

  const entries = await page.evaluate(() => history.length);
  const webm = readFileSync(await saved(button("Clip"), info.outputPath("clip.webm")));
  const video = await new Input({ source: new BufferSource(webm), formats: [WEBM] }).getPrimaryVideoTrack();
  expect(await video?.computePacketStats()).toMatchObject({
    packetCount: 10,
    averagePacketRate: expect.closeTo(30, 0),
  });
  expect(await page.evaluate(() => history.length)).toBe(entries);

  const range = await openRecording(
    readFileSync(await saved(button("Recording"), info.outputPath("range.mcap"))),
  );
  const whole = await openRecording(await recordingOf());
  const courierIn = async (recording: typeof whole) =>
    (await recording.worldAt(toFrame(395))).entities.get(COURIER);
  expect([range.manifest.excerpt?.from, range.frames]).toEqual([395, 405]);
  expect((await courierIn(range))?.body).toEqual((await courierIn(whole))?.body ?? "a body");

  await dialog.getByLabel("From frame").fill("100");
  await dialog.getByLabel("To frame").fill("200");
  await expect(dialog).toContainText("Frame 400 is outside frames 100 to 200");
  const typed = await openRecording(
    readFileSync(await saved(button("Recording"), info.outputPath("typed.mcap"))),
  );
  expect([typed.manifest.excerpt?.from, typed.frames]).toEqual([100, 201]);
  await page.keyboard.press("Escape");
  await studio.isAt(400);
});

test("saves one HTML file that opens from disk with no network", async ({ studio, page, stranger }, info) => {
  await studio.open(AT_400);
  await expect(integrity(studio)).toBeVisible();
  await pin(studio, "x in the landblock");
  const { dialog, button } = await share(studio);
  await dialog.getByLabel("Note for the reader").fill(MARKUP);
  await dialog.getByLabel("Replace players' names").check();
  const part = await saved(button("Offline page"), info.outputPath("part.html"));
  await dialog.getByLabel("Replace players' names").uncheck();
  await button("All frames").click();
  const whole = await saved(button("Offline page"), info.outputPath("whole.html"));
  await page.close();

  for (const [file, verdict, name] of [
    [part, "Embedded slice only", "Player 50000002"],
    [whole, "Verified", "Courier"],
  ] as const) {
    const reader = await stranger("about:blank", { offline: true });
    const requests: string[] = [];
    reader.page.on(
      "request",
      (request) => /^(data|blob):/.test(request.url()) || requests.push(request.url()),
    );
    await reader.page.goto(pathToFileURL(file).href);
    await reader.isAt(400);
    await expect(integrity(reader)).toContainText(verdict);
    await expect(banner(reader)).toContainText(MARKUP);
    await expect(banner(reader)).toContainText("1 of 1 pin holds");
    await expect(reader.inspector).toContainText(name);
    await expect(reader.page.getByRole("img", { name: new RegExp(`^In view.*${name}`) })).toBeVisible();
    await reader.page.keyboard.press("ArrowRight");
    await expect(reader.page).toHaveURL(/frame=401/);
    await reader.page.reload();
    await reader.isAt(401);
    expect(new Set(requests.map((url) => url.replace(/#.*/, "")))).toEqual(
      new Set([pathToFileURL(file).href]),
    );
    await reader.page.close();
  }
});
