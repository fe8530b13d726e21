import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { at, bodyAt, PLAYER, RUNNER, recordingOf, serve } from "./built-recording";
import { expect, test } from "./studio";

const MOMENT = "scenario=run-out-and-back&frame=100&entity=0x50000002";

test("the keys step by a frame, by ten, by a packet and to each end", async ({ studio, page }) => {
  await studio.open(MOMENT);
  const last = Number(await studio.playhead.getAttribute("aria-valuemax"));
  for (const [key, frame] of [
    ["ArrowRight", 101],
    ["Shift+ArrowRight", 111],
    ["ArrowLeft", 110],
    ["Shift+ArrowLeft", 100],
    ["End", last],
    ["Home", 0],
  ] as const) {
    await page.keyboard.press(key);
    await studio.isAt(frame);
  }
  await studio.goTo(100);
  await studio.nextPacket();
  const packet = studio.inspector.getByRole("region", { name: "Why this arm" });
  await expect(packet.getByRole("button", { name: `frame ${await studio.frame()}` })).toBeVisible();
});

test("Space plays and pauses, and play keeps within a loop", async ({ studio, page }) => {
  await studio.open(`${MOMENT}&loop=100-130`);
  await page.keyboard.press(" ");
  await expect.poll(() => studio.frame()).toBeGreaterThan(100);
  let highest = 0;
  await expect
    .poll(
      async () => {
        const frame = await studio.frame();
        highest = Math.max(highest, frame);
        return frame < highest;
      },
      { intervals: [50] },
    )
    .toBe(true);
  expect(highest).toBeLessThanOrEqual(130);
  await page.keyboard.press(" ");
  await expect(page.getByRole("button", { name: "Play", exact: true })).toBeVisible();
});

test("events that share one timestamp are each stepped through, both ways", async ({ studio, page }) => {
  const xs = [11, 12, 13, 14];
  const events = [bodyAt(0, 10), ...xs.map((x) => ({ ...bodyAt(5, x), time: 5 / 30 })), bodyAt(9, 15)];
  await studio.open();
  await studio.choose(await recordingOf(events, { frames: 10 }));
  await studio.shows("Built");
  const body = studio.inspector.getByRole("region", { name: "Body" });
  for (const [key, order] of [
    [".", [...xs, 15]],
    [",", [...xs.toReversed(), 10]],
  ] as const) {
    for (const x of order) {
      await page.keyboard.press(key);
      await expect(body).toContainText(`x in the landblock${x}.000 m`);
    }
  }
});

test("a frame is the same by a jump, by stepping on and by stepping back", async ({ studio, page }) => {
  await studio.open(MOMENT);
  // What changed since the frame before arrives a moment after the frame, and is part of what is compared.
  const shown = async () => {
    await expect(studio.inspector).toContainText("changed from");
    return [
      await studio.inspector.textContent(),
      await page.getByRole("listbox", { name: "Entities" }).textContent(),
    ];
  };
  const byJump = await shown();
  for (const [from, key] of [
    [97, "ArrowRight"],
    [103, "ArrowLeft"],
  ] as const) {
    await studio.goTo(from);
    expect(await shown()).not.toEqual(byJump);
    for (let step = 0; step < 3; step++) await page.keyboard.press(key);
    await studio.isAt(100);
    await expect.poll(shown).toEqual(byJump);
  }
});

test("a distance to the player is marked against where the player was a frame ago", async ({
  studio,
  page,
}) => {
  const walk = [11, 12, 13, 14].map((x, frame) => ({ ...bodyAt(frame, x), guid: PLAYER }));
  const file = await recordingOf([at(0, "player", { guid: PLAYER }), bodyAt(0, 10), ...walk], { frames: 4 });
  await serve(studio, file, "frame=2&entity=0x80000001");
  const body = studio.inspector.getByRole("region", { name: "Body" });
  await expect(body).toContainText("Distance to player3.00 m, changed from 2.00 m");
  await page.keyboard.press("ArrowRight");
  await expect(body).toContainText("Distance to player4.00 m, changed from 3.00 m");

  await studio.run("0x50000001");
  await expect(body).toContainText("14.000 m, changed from 13.000 m");
  await expect(body).toContainText(/Distance to player0\.00 m$/);
});

test("the marks of what changed hold still through the events of one frame", async ({ studio, page }) => {
  const file = await recordingOf([bodyAt(0, 10), ...[11, 12, 13].map((x) => bodyAt(5, x))], { frames: 6 });
  await serve(studio, file, "frame=5&entity=0x80000001");
  const row = studio.inspector.locator("[data-changed]", { hasText: "x in the landblock" });
  await expect(row).toContainText("13.000 m, changed from 10.000 m");
  const marks = await row.evaluateHandle((element) => {
    const seen: (string | null)[] = [];
    const note = () => seen.push(element.getAttribute("data-changed"));
    new MutationObserver(note).observe(element, { attributeFilter: ["data-changed"] });
    return seen;
  });
  await page.keyboard.press(",");
  await expect(row).toContainText("12.000 m, changed from 10.000 m");
  expect(await marks.jsonValue()).toEqual([]);
  await studio.goTo(3);
  await expect.poll(() => marks.jsonValue()).toEqual(["false"]);
});

test("groups out of sight catch up when the playhead rests, and with a new selection", async ({
  studio,
  page,
}) => {
  await studio.open(MOMENT);
  const body = studio.inspector.getByRole("region", { name: "Body" });
  await expect(body.getByRole("button", { name: "frame 100" })).toBeAttached();
  await expect(body).not.toBeInViewport();
  for (let step = 0; step < 3; step++) await page.keyboard.press("ArrowRight");
  await expect(body.getByRole("button", { name: "frame 103" })).toBeAttached();
  await expect(body).not.toContainText("Distance to player0.00 m");
  await studio.run("0x50000001");
  await expect(body).toContainText("Distance to player0.00 m");
});

test("a list of 11,000 items draws only the rows in sight, and a step redraws none", async ({
  studio,
  page,
}) => {
  const item = (index: number) =>
    at(0, "inventory", {
      generation: 1,
      sequence: index + 1,
      edge: "Added",
      guid: 0x80001000 + index,
      name: `Pebble ${index}`,
      container: RUNNER,
      slot: index,
    });
  await studio.open();
  await studio.choose(
    await recordingOf(
      [...Array.from({ length: 11_000 }, (_, index) => item(index)), bodyAt(0, 1), bodyAt(1, 2)],
      { frames: 2 },
    ),
  );
  await studio.shows("Built");
  const list = (await studio.tab("Inventory")).getByRole("listbox");
  await expect(list.getByRole("option").first()).toHaveAttribute("aria-setsize", "11001");
  expect(await list.getByRole("option").count()).toBeLessThan(40);
  const changes = await list.evaluateHandle((element) => {
    const seen = { count: 0 };
    new MutationObserver(() => seen.count++).observe(element, {
      subtree: true,
      childList: true,
      characterData: true,
    });
    return seen;
  });
  await page.keyboard.press("ArrowRight");
  await studio.isAt(1);
  expect(await changes.evaluate(({ count }) => count)).toBe(0);
  await page.getByLabel("Filter items").fill('name="Pebble 10999"');
  await expect(list.getByRole("option").last()).toContainText("Pebble 10999");
  expect(await changes.evaluate(({ count }) => count)).toBeGreaterThan(0);
});

const press = (page: Page, init: KeyboardEventInit) =>
  page.evaluate(
    (init) => document.body.dispatchEvent(new KeyboardEvent("keydown", { ...init, bubbles: true })),
    init,
  );

test("keys follow the character on AZERTY", async ({ studio, page }) => {
  await studio.open(MOMENT);
  // The key where QWERTY has ] types $, and ] is AltGr with the key where QWERTY has a minus.
  await press(page, { key: "$", code: "BracketRight" });
  await page.keyboard.press("ArrowRight");
  await studio.isAt(101);
  await press(page, { key: "]", code: "Minus", ctrlKey: true, altKey: true });
  await expect.poll(() => studio.frame()).toBeGreaterThan(101);
  await press(page, { key: "?", code: "KeyM", shiftKey: true });
  await expect(page.getByRole("dialog", { name: "Keys" })).toBeVisible();
});

test("keys are ignored while typing", async ({ studio, page }) => {
  await studio.open(MOMENT);
  const filter = page.getByLabel("Filter entities");
  await filter.pressSequentially("] . ?");
  await filter.press("ArrowLeft");
  await expect(filter).toHaveValue("] . ?");
  await filter.press("Enter");
  await page.keyboard.press("ArrowRight");
  await studio.isAt(101);
});

test("no two commands share a key, and the manual lists each", async ({ studio, page }) => {
  await studio.open(MOMENT);
  await page.keyboard.press("?");
  const rows = page.getByRole("dialog", { name: "Keys" }).getByRole("listitem");
  await expect(rows.first()).toBeVisible();
  const keys = (await rows.locator("kbd").allTextContents()).map((key) => key.replace("⌘", "Ctrl"));
  expect(keys.filter((key, index) => keys.indexOf(key) !== index)).toEqual([]);
  const manual = readFileSync(new URL("../../../docs/studio.md", import.meta.url), "utf8");
  expect(keys.filter((key) => !manual.includes(`\`${key}\``))).toEqual([]);
});
