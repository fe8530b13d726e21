import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import AxeBuilder from "@axe-core/playwright";
import { decodeLink, encodeLink } from "@dreamscope/evidence";
import { createVerifier, embedSlice } from "@dreamscope/workbench";
import {
  addressOf,
  banner,
  COURIER,
  integrity,
  linkTo,
  pin,
  question,
  recordingOf,
  share,
  test,
} from "./evidence";
import { expect, type Studio } from "./studio";

const inAddressBar = ({ page }: Studio) => decodeLink(page.url()).link;

async function embeddedLink() {
  const { link, recording } = await linkTo(await recordingOf());
  return (await embedSlice(recording, link)).link;
}

test("a shared link carries the frame and all of the view to a clean profile", async ({
  studio,
  page,
  stranger,
}) => {
  await studio.open(
    "scenario=run-out-and-back,1,,,20&frame=399&entity=0x50000002&range=300-500&loop=380-420&plot=queue.depth",
  );
  await expect(integrity(studio)).toBeVisible();
  await expect(page.getByRole("img", { name: /^In view.*Courier/ })).toBeVisible();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press(",");
  await expect(studio.playhead).toContainText("event");
  await page.getByRole("button", { name: "Trails", exact: true }).click();
  await page.getByRole("button", { name: "Orbit", exact: true }).click();
  await page.mouse.move(400, 400);
  await page.mouse.down();
  await page.mouse.move(470, 380);
  await page.mouse.up();
  await page.getByLabel("Filter entities").fill("Courier");
  await studio.tab("Plots");
  await pin(studio, "x in the landblock");
  const { dialog, link } = await share(studio);
  await dialog.getByLabel("Note for the reader").fill("Mid-frame, before the last event");
  const url = await link();
  const sent = decodeLink(url).link.view;
  expect(sent).toMatchObject({
    frame: 400,
    event: expect.any(Number),
    entity: COURIER,
    camera: { mode: "orbit", eye: expect.anything() },
  });

  const reader = await stranger(url);
  await reader.isAt(400);
  await expect(integrity(reader)).toContainText("Verified");
  await expect(banner(reader)).toContainText("Mid-frame, before the last event");
  await expect(banner(reader)).toContainText("1 of 1 pin holds");
  await expect(reader.page.getByRole("button", { name: "Trails", exact: true })).toHaveAttribute(
    "aria-pressed",
    "false",
  );
  await expect(reader.page.getByLabel("Filter entities")).toHaveValue("Courier");
  await expect(reader.page.getByRole("list", { name: "Plots" }).getByRole("listitem")).toHaveCount(1);
  await page.keyboard.press("Escape");
  await expect(reader.inspector).toHaveText((await studio.inspector.textContent()) ?? "none");
  // A change makes the reader's studio write its own view to the address bar.
  await reader.tab("Timeline");
  await expect.poll(() => inAddressBar(reader).view).toEqual({ ...sent, panels: { bottom: "timeline" } });
});

test("a link places objects as its sender did", async ({ studio, page, stranger }) => {
  const options = { placements: [{ object: 0x01000001, x: 61, y: 41, z: 20, yaw: 0.5 }] };
  await studio.open("scenario=cellar&frame=5");
  await expect(integrity(studio)).toContainText("Verified");
  const asPlayed = await integrity(studio).textContent();
  await page.goto("about:blank");
  await studio.open(
    `scenario=cellar&frame=5&probe=60:40:20.4:0.48&options=${encodeURIComponent(JSON.stringify(options))}`,
  );
  await expect(integrity(studio)).toContainText("Verified");
  const asPlaced = await integrity(studio).textContent();
  expect(asPlaced).not.toBe(asPlayed);
  const url = await (await share(studio)).link();
  expect(decodeLink(url).link).toMatchObject({ data: { options }, view: { probe: { radius: 0.48 } } });
  await expect(integrity(await stranger(url))).toHaveText(asPlaced ?? "none");
});

test("a long run of steps is one entry in the history, and the address has where it ended", async ({
  studio,
  page,
}) => {
  // The page's own clock paces the keys, so that a busy machine cannot turn the run into several.
  await page.clock.install();
  await studio.open("scenario=teleports&frame=10");
  await expect.poll(() => inAddressBar(studio).data.id).toBeDefined();
  const entries = await page.evaluate(() => history.length);
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.clock.runFor(2000);
  for (let step = 0; step < 20; step++) {
    await page.keyboard.press("ArrowRight");
    await page.clock.runFor(100);
  }
  expect(inAddressBar(studio).view.frame).toBe(11);
  await page.clock.runFor(400);
  await page.clock.resume();
  await expect.poll(() => inAddressBar(studio).view.frame).toBe(30);
  expect(await page.evaluate(() => history.length)).toBe(entries + 1);
  await page.goBack();
  await studio.isAt(10);
});

test("back and forward retrace moves, across recordings too", async ({ studio, page }) => {
  await studio.open("scenario=teleports&frame=10");
  await expect.poll(() => inAddressBar(studio).data.id).toBeDefined();
  await studio.goTo(200);
  await expect.poll(() => inAddressBar(studio).view.frame).toBe(200);
  await studio.open("scenario=projectile&frame=30");
  await studio.shows("Projectiles");
  // Going back at the instant that the page rewrites its entry would race with it.
  await expect.poll(() => inAddressBar(studio).data.id).toBeDefined();
  await page.goBack();
  await studio.shows("Teleports");
  await studio.isAt(200);
  await page.goBack();
  await studio.isAt(10);
  await page.goForward();
  await studio.isAt(200);
  await page.goForward();
  await studio.shows("Projectiles");
  await studio.isAt(30);
});

for (const [what, fragment] of Object.entries({
  "a remote": "scenario=run-out-and-back,1,,,20&frame=400&entity=0x50000002",
  "a mover and the probe":
    "scenario=cellar-stuck&frame=150&entity=0x50000001&bottom=probe&probe=60:40:20.4:0.48",
})) {
  test(`every value of ${what} can be pinned, and holds in a slice`, async ({ studio, page }) => {
    await studio.open(fragment);
    const unpinned = page.locator('button[aria-label^="Pin "][aria-pressed="false"]');
    await expect.poll(() => unpinned.count()).toBeGreaterThan(20);
    if (fragment.includes("probe"))
      await expect(page.getByRole("tabpanel", { name: "Probe" }).locator(unpinned)).not.toHaveCount(0);
    await expect(integrity(studio)).toBeVisible();
    await unpinned.evaluateAll((buttons: HTMLElement[]) => buttons.map((button) => button.click()));
    await expect(unpinned).toHaveCount(0);
    const { dialog, link } = await share(studio);
    await dialog.getByRole("radio", { name: "In the link" }).check();
    const verdict = await createVerifier({ files: [] })(await link());
    expect(verdict.status, verdict.message).toBe("embedded");
    expect(verdict.pins.length).toBeGreaterThan(20);
  });
}

test("a link's loop that reaches past the data turns at its last frame", async ({ studio, page }) => {
  await studio.open("scenario=run-out-and-back,1,,,20&frame=595&loop=100-9000");
  await expect(integrity(studio)).toBeVisible();
  await page.keyboard.press("Space");
  await expect.poll(() => studio.frame()).toBeLessThan(595);
});

test("a false pin is shown beside the true value", async ({ studio, page }) => {
  const link = await embeddedLink();
  const [truth] = link.pins;
  await page.goto(addressOf({ ...link, pins: link.pins.map((each) => ({ ...each, value: 1.5 })) }));
  await expect(banner(studio)).toContainText("0 of 1 pin holds");
  await expect(page.getByRole("region", { name: "Pinned values" })).toContainText(
    `does not hold: now ${truth?.value}`,
  );
});

test("a cut, mangled or newer link says what is wrong, and opens what it can", async ({ studio, page }) => {
  const link = await embeddedLink();
  const whole = encodeLink(link);
  await studio.open(whole.replace("entity=0x50000002", "entity=0xZZ"));
  await studio.isAt(400);
  await expect(banner(studio)).toContainText("changed after it was made");
  await expect(banner(studio)).toContainText('"entity" field was left out');

  await studio.open(whole.replace("v=1", "v=2&hologram=1"));
  await expect(banner(studio)).toContainText("version 2, newer than");
  await studio.isAt(400);

  await page.goto("about:blank");
  await page.goto(`./#${whole.slice(0, 2000)}`);
  await expect(question(studio)).toContainText('cut short in or after its "slice" field');
  await expect(question(studio)).toContainText("run.mcap");

  // The four bytes after the slice's version state its inflated length.
  await page.goto(addressOf({ ...link, data: { ...link.data, slice: link.data.slice?.with(4, 0x7f) } }));
  await expect(question(studio)).toContainText("over the limit of 16,777,216 bytes");
});

test.describe("on a static host", () => {
  test.use({ expectedErrors: /Content Security Policy/ });

  test("the studio runs under a sub-path, makes links that point there, and runs no foreign script", async ({
    studio,
    page,
    host,
    request,
  }) => {
    const origin = await host(async ({ url = "" }, response) => {
      if (url === "/team/data/probe.log")
        return response.end(
          readFileSync(fileURLToPath(new URL("../../../fixtures/inputs/probe.log", import.meta.url))),
        );
      if (!url.startsWith("/team/studio/")) return response.writeHead(404).end();
      const file = await request.get(url.replace("/team/studio/", "./"));
      return response
        .writeHead(file.status(), { "Content-Type": file.headers()["content-type"] ?? "" })
        .end(await file.body());
    });
    await page.goto(`${origin}/team/studio/#url=../data/probe.log&frame=3`);
    await studio.isAt(3);
    await expect(integrity(studio)).toBeVisible();
    const { dialog, link } = await share(studio);
    expect(await link()).toContain(`${origin}/team/studio/#v=1&frame=3`);
    await dialog.getByLabel("Opens in the studio at").fill("https://team.example/scope/");
    expect(await link()).toMatch(/^https:\/\/team\.example\/scope\/#v=1&frame=3/);

    await expect(page.addScriptTag({ content: "document.title = 'ran'" })).rejects.toThrow(
      /Content Security Policy/,
    );
    await expect(page).not.toHaveTitle("ran");
    const policy = await page.locator('meta[http-equiv="Content-Security-Policy"]').getAttribute("content");
    expect(policy).toContain("default-src 'none'");
    expect(policy).not.toContain("'unsafe-");
  });
});

test("a link can be read on a phone, and axe finds nothing serious in it or its dialogs", async ({
  stranger,
}) => {
  const phone = { viewport: { width: 390, height: 780 }, isMobile: true, hasTouch: true };
  const reader = await stranger(addressOf(await embeddedLink()), phone);
  const { page } = reader;
  await expect(banner(reader).getByText("It snaps here")).toBeInViewport({ ratio: 1 });
  await expect(banner(reader).getByText("1 of 1 pin holds")).toBeInViewport({ ratio: 1 });
  await expect(integrity(reader)).toBeInViewport({ ratio: 1 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);

  async function expectAccessible(part: string) {
    await expect(page.locator(part).first()).toBeVisible();
    const { violations, passes } = await new AxeBuilder({ page }).include(part).analyze();
    expect(passes).not.toEqual([]);
    expect(violations.filter(({ impact }) => impact === "serious" || impact === "critical")).toEqual([]);
  }
  await expectAccessible('[aria-label="From the link"], [aria-label="Pinned values"]');
  await (await share(reader)).link();
  await expectAccessible('[role="dialog"]');
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: "Check against the recording" }).click();
  await expectAccessible('[role="dialog"]');
});
