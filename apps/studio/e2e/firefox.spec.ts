// Playwright needs its own build of Firefox. Puppeteer drives the one that people have.
import { writeFileSync } from "node:fs";
import { findProgram, hasProgram } from "@dreamscope/fixtures/testing/programs";
import { skirmish } from "@dreamscope/importers/capture/testing/skirmish";
import { expect, test } from "@playwright/test";
import { launch } from "puppeteer-core";

const executablePath = findProgram("firefox-esr") ?? findProgram("firefox");

// A headless Firefox may have no WebGL 2, so nothing here needs the scene.
test("Firefox opens a capture, steps and follows a link", async ({ baseURL }, info) => {
  test.skip(!executablePath && !hasProgram("firefox"));
  const browser = await launch({
    browser: "firefox",
    executablePath,
    defaultViewport: { width: 1280, height: 720 },
  });
  try {
    const page = await browser.newPage();
    const textOf = (selector: string) => () =>
      page.evaluate((it) => document.querySelector(it)?.textContent ?? "", selector);
    const frame = () =>
      page.evaluate(() =>
        Number(document.querySelector('[aria-label="Playhead"]')?.getAttribute("aria-valuenow")),
      );
    const address = () => page.evaluate(() => location.href);
    const [header, inspector] = [textOf("header"), textOf('[aria-label="Inspector"]')];
    const capture = info.outputPath("skirmish.pcap");
    writeFileSync(capture, skirmish().pcap());

    await page.goto(`${baseURL}#scenario=teleports`);
    await expect.poll(header).toContain("Verified");
    await (await page.$('input[aria-label="Files to open"]')).uploadFile(capture);
    await expect.poll(header).toMatch(/skirmish\.pcap.*Verified/);
    await expect.poll(inspector).toContain("Drudge");
    const opening = await frame();
    await page.keyboard.press("]");
    await expect.poll(frame).toBeGreaterThan(opening);
    await expect.poll(inspector).toContain("Why this arm");
    const stepped = await frame();
    await expect.poll(address).toMatch(new RegExp(`frame=${stepped}&.*skirmish`));
    const link = await address();

    const reader = await browser.newPage();
    await page.close();
    await reader.goto(link);
    await reader.waitForSelector(`[aria-label="Playhead"][aria-valuenow="${stepped}"]`);
    await expect
      .poll(() => reader.evaluate(() => document.body.textContent))
      .toMatch(/skirmish\.pcap.*Verified.*Why this arm/s);
  } finally {
    await browser.close();
  }
});
