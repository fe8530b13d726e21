import { readFileSync, writeFileSync } from "node:fs";
import { decodeLink, EMPTY_LINK, unpackSlice } from "@dreamscope/evidence";
import { hasRealData, realData } from "@dreamscope/fixtures/testing/real-data";
import { bytesSource } from "@dreamscope/recording";
import { embedSlice, makeLink, openableFrom, openInputs } from "@dreamscope/workbench";
import {
  addressOf,
  banner,
  fileOf,
  integrity,
  linkTo,
  pick,
  pin,
  question,
  recordingOf,
  share,
  staticFile,
  test,
} from "./evidence";
import { expect } from "./studio";

/** As long as `Studio.settled` gives any import. */
const IMPORT_MS = 60_000;

const sliceIn = (url: string) => unpackSlice(decodeLink(url).link.data.slice as Uint8Array);

test("a slice needs no file, and is verified once the recording bears it out", async ({
  studio,
  page,
  stranger,
}) => {
  const bytes = await recordingOf();
  await studio.open("scenario=cellar");
  await studio.choose(fileOf("run.mcap", bytes));
  await studio.shows("Run out and back");
  await studio.goTo(400);
  await pin(studio, "x in the landblock");
  const { dialog, link } = await share(studio);
  const named = await link();
  expect(named.length).toBeLessThanOrEqual(8000);
  expect(sliceIn(named).choice.range).toEqual({ from: 340, to: 430 });
  expect(JSON.stringify(sliceIn(named))).toContain("Courier");
  expect(JSON.stringify(sliceIn(named))).not.toContain("Pack Beast");
  const length = dialog.getByRole("status", { name: "Length of the link" });
  await expect(length).toContainText(`${named.length.toLocaleString("en-US")} characters`);
  await expect(length).toContainText("Too long for a Discord message");
  await expect(length).not.toContainText("a GitHub comment");

  await dialog.getByLabel("Add an entity to the slice").selectOption({ label: "Pack Beast" });
  await dialog.getByLabel("Replace players' names").check();
  const url = await link();
  expect(JSON.stringify(sliceIn(url))).toContain("Pack Beast");
  expect(JSON.stringify(sliceIn(url))).not.toMatch(/Courier|Watcher/);
  await page.close();

  const reader = await stranger(url);
  await reader.isAt(400);
  await expect(integrity(reader)).toHaveText("Embedded slice only");
  await expect(banner(reader)).toContainText("1 of 1 pin holds");
  await expect(reader.inspector).toContainText("Player 50000002");
  await reader.page.getByRole("button", { name: "Check against the recording" }).click();
  await pick(question(reader).getByRole("button", { name: "Choose files" }), fileOf("renamed.bin", bytes));
  await expect(integrity(reader)).toContainText("Verified");
  await expect(reader.inspector).toContainText("Courier");
  await reader.isAt(400);
});

test("the reader's own copy is asked for by name and size, checked, and then kept", async ({
  studio,
  page,
}, info) => {
  const bytes = await recordingOf();
  const { link } = await linkTo(bytes);
  await page.goto(addressOf(link));
  await expect(question(studio).getByRole("row", { name: /run\.mcap/ })).toContainText(
    `${(bytes.length / 1000).toFixed(1)} kB`,
  );
  await pick(
    question(studio).getByRole("button", { name: "Choose files" }),
    fileOf("run.mcap", await recordingOf(2, 5)),
  );
  await expect(integrity(studio)).toHaveText("Different content");
  await expect(banner(studio)).toContainText(`the link names ${link.data.id?.slice(0, 8)}`);

  await studio.goTo(100);
  await studio.tab(/^Notes/);
  expect(decodeLink(page.url()).link.view.frame).toBe(400);

  await page.getByRole("button", { name: "Try another copy" }).click();
  await expect(question(studio)).toBeVisible();
  writeFileSync(info.outputPath("mine.mcap"), bytes);
  await studio.drop(info.outputPath("mine.mcap"));
  await expect(integrity(studio)).toContainText("Verified");
  await studio.isAt(400);

  await expect
    .poll(() => page.evaluate(() => localStorage.getItem("dreamscope.recents")))
    .toContain(link.data.id);
  await page.goto("about:blank");
  await page.goto(addressOf(link));
  await expect(integrity(studio)).toContainText("Verified");
  await expect(banner(studio)).toContainText("1 of 1 pin holds");
});

test("geometry added to the reader's own files keeps the options of their link", async ({ studio, page }) => {
  const dump = (name: string) =>
    fileOf(name, readFileSync(new URL(`../../../fixtures/inputs/cellar/${name}`, import.meta.url)));
  const files = [dump("0x7F7F0100.json"), dump("0x01000002.gfxobj.json")];
  const options = { placements: [{ object: 0x01000002, x: 61, y: 41, z: 20, yaw: 0.5 }] };
  const inputs = await Promise.all(files.map(({ buffer, name }) => openableFrom(bytesSource(buffer, name))));
  await page.goto(addressOf(await makeLink(await openInputs(inputs, { options }), {}, EMPTY_LINK)));
  await pick(question(studio).getByRole("button", { name: "Choose files" }), files);
  await expect(integrity(studio)).toContainText("Verified");

  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), studio.run("Add geometry")]);
  await chooser.setFiles(dump("0x7F7F0101.json"));
  await expect.poll(() => decodeLink(page.url()).link.data.inputs?.length).toBe(3);
  expect(decodeLink(page.url()).link.data.options).toEqual(options);
});

test("a link whose data has changed falls back on its slice", async ({ studio, page }) => {
  const { link, recording } = await linkTo(await recordingOf());
  const embedded = (await embedSlice(recording, link)).link;
  await page.goto(addressOf({ ...embedded, data: { ...embedded.data, scenario: { name: "cellar" } } }));
  await expect(integrity(studio)).toHaveText("Different content");
  await page.getByRole("button", { name: "Open the link's slice" }).click();
  await expect(integrity(studio)).toHaveText("Embedded slice only");
  await studio.isAt(400);
});

test("another origin is fetched only with consent, and a signed URL survives the address bar", async ({
  studio,
  page,
  host,
}) => {
  const bytes = await recordingOf();
  const { asked, answer } = staticFile(bytes);
  const path = "/run.mcap?X-Amz-Credential=AK%2F2030%2Fs3&X-Amz-Signature=a+b%2Bc%3D&note=%25,:";
  const url = (await host(answer)) + path;
  await page.goto(addressOf((await linkTo(bytes, url)).link));
  await expect(question(studio)).toContainText(new URL(url).origin);
  expect(asked).toEqual([]);
  await question(studio)
    .getByRole("button", { name: /^Fetch from/ })
    .click();
  await expect(integrity(studio)).toContainText("Verified");
  expect(asked.filter(({ range }) => range).length).toBeGreaterThan(1);

  await studio.goTo(123);
  await expect.poll(() => decodeLink(page.url()).link.view.frame).toBe(123);
  expect(decodeLink(page.url()).link.data.url).toBe(url);
  await page.reload();
  await studio.isAt(123);
  expect(new Set(asked.map((request) => request.url))).toEqual(new Set([path]));

  const { dialog, link } = await share(studio);
  expect(decodeLink(await link()).link.data.url).toBe(url);
  await dialog.getByRole("radio", { name: "In the link" }).check();
  expect(await link()).not.toContain("Signature");
});

test("junk at a file's end gives the same recording from disk, by range and fetched whole", async ({
  studio,
  page,
  host,
}) => {
  const clean = await recordingOf();
  const bytes = Buffer.concat([clean, Buffer.from("\r\n<!-- junk -->")]);
  const { link } = await linkTo(clean);
  async function shown() {
    await studio.isAt(400);
    await expect(integrity(studio)).toHaveText(`Verified ${link.data.id?.slice(0, 8)}`);
    await expect(studio.inspector).toContainText("holds");
    const seen = [await page.getByRole("banner").textContent(), await studio.inspector.textContent()];
    await page.goto("about:blank");
    return seen;
  }
  const seen = [];
  for (const ranges of [true, false]) {
    const url = `${await host(staticFile(bytes, { ranges }).answer)}/run.mcap`;
    await page.goto(addressOf({ ...link, data: { ...link.data, url } }));
    await question(studio)
      .getByRole("button", { name: /^Fetch from/ })
      .click();
    seen.push(await shown());
  }
  await page.goto(addressOf(link));
  await pick(question(studio).getByRole("button", { name: "Choose files" }), fileOf("run.mcap", bytes));
  const fromDisk = await shown();
  expect(seen).toEqual([fromDisk, fromDisk]);
});

test("the file of a crashed run is named by its bytes, and comes back after a reload", async ({
  studio,
  page,
}) => {
  const bytes = await recordingOf(1, 96);
  await studio.open("scenario=cellar");
  await studio.choose(fileOf("crashed.mcap", bytes.subarray(0, bytes.length * 0.8)));
  await expect(integrity(studio)).toHaveText("No hash yet");
  await studio.goTo(50);
  await expect
    .poll(() => decodeLink(page.url()).link)
    .toMatchObject({ view: { frame: 50 }, data: { inputs: [{}] } });
  await expect.poll(() => page.evaluate(() => localStorage.getItem("dreamscope.recents"))).toContain("key");
  await page.reload();
  await expect(integrity(studio)).toContainText("Verified");
  await studio.isAt(50);
});

test.describe("a host without CORS", () => {
  test.use({ expectedErrors: /CORS|ERR_FAILED/ });

  test("is explained, and the reader may still give a copy", async ({ studio, page, host }) => {
    const bytes = await recordingOf();
    const url = `${await host(staticFile(bytes, { cors: false }).answer)}/run.mcap`;
    await page.goto(addressOf((await linkTo(bytes, url)).link));
    await question(studio)
      .getByRole("button", { name: /^Fetch from/ })
      .click();
    await expect(question(studio).getByRole("alert")).toContainText(
      `Access-Control-Allow-Origin: ${new URL(page.url()).origin}`,
    );
    await pick(question(studio).getByRole("button", { name: "Choose files" }), fileOf("run.mcap", bytes));
    await expect(integrity(studio)).toContainText("Verified");
  });
});

test("log lines with unknown tags enter a slice only after a preview", async ({ studio }) => {
  const transit = "[cell-transit] 0x01010100 -> 0x01010101 pos=(1.000,4.000,0.000) reason=walk\n";
  await studio.open("scenario=cellar");
  await studio.choose(fileOf("probe.log", Buffer.from(`${transit}[auth] password=hunter2\n${transit}`)));
  await studio.shows("probe.log");
  await expect(integrity(studio)).toBeVisible();
  const { dialog, link } = await share(studio);
  expect(JSON.stringify(sliceIn(await link()))).not.toContain("hunter2");
  await expect(dialog.getByLabel("Include them")).toBeHidden();
  await dialog.getByText("1 line or comment not understood: left out").click();
  await expect(dialog.getByText("[auth] password=hunter2")).toBeVisible();
  await dialog.getByLabel("Include them").check();
  expect(JSON.stringify(sliceIn(await link()))).toContain("hunter2");
});

test("a link to a real capture is re-imported from the reader's copy", async ({ studio, stranger }) => {
  test.skip(!hasRealData, "The real files are absent.");
  test.slow();
  const capture = realData("pcap", "training-academy.pcap");
  await studio.open("scenario=cellar");
  await studio.choose(capture);
  await expect(studio.page.getByRole("banner")).toContainText("training-academy.pcap");
  // The recording is on screen long before its import has ended and it has a hash.
  await expect(integrity(studio)).toContainText("Verified", { timeout: IMPORT_MS });
  for (let packet = 0; packet < 3; packet++) await studio.nextPacket();
  await pin(studio, "x in the landblock");
  const { dialog, link } = await share(studio);
  expect((await link()).length).toBeLessThanOrEqual(8000);
  await dialog.getByRole("radio", { name: "Reader's own copy" }).check();
  const url = await link();
  expect(decodeLink(url).link.data).toMatchObject({
    inputs: [{ format: "pcap", importerVersion: expect.any(Number) }],
    record: { source: 0 },
  });
  const reader = await stranger(url);
  await pick(question(reader).getByRole("button", { name: "Choose files" }), capture);
  await expect(integrity(reader)).toContainText("Verified", { timeout: IMPORT_MS });
  await expect(banner(reader)).toContainText("1 of 1 pin holds");
  await reader.isAt(decodeLink(url).link.view.frame);
});
