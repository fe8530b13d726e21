import type { Page } from "@playwright/test";
import {
  at,
  bodyAt,
  expectReadout,
  PLAYER,
  pixelsOf,
  placeAt,
  pointAt,
  rangeInSight,
  recordingOf,
  serve,
} from "./built-recording";
import { expect, type Studio, test } from "./studio";

test.use({ viewport: { width: 1280, height: 1100 } });

const lanes = (page: Page) => page.getByRole("listbox", { name: "Lanes" });
const lane = (page: Page, name: string | RegExp) => lanes(page).getByRole("option", { name });

const show = async (studio: Studio, ...built: Parameters<typeof recordingOf>) =>
  serve(studio, await recordingOf(...built));

async function drag(page: Page, from: [number, number], to: [number, number]) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 3 });
  await page.mouse.up();
}

test("the wheel, the keys and the overview zoom and pan, and the range follows the playhead", async ({
  studio,
  page,
}) => {
  await studio.open("scenario=leash-brakes&frame=0&range=0-99");
  const sight = () => rangeInSight(page);
  expect(await sight()).toEqual([0, 99]);
  await page.mouse.move(...(await pointAt(lane(page, /local player/), 80)));
  await page.keyboard.down("Control");
  await page.mouse.wheel(0, -240);
  await page.keyboard.up("Control");
  await expect.poll(sight).toEqual([40, 89]);

  await page.keyboard.down("Shift");
  await page.mouse.wheel(0, 190);
  await page.keyboard.up("Shift");
  await expect.poll(sight).toEqual([50, 99]);
  await page.keyboard.press("}");
  await expect.poll(sight).toEqual([63, 112]);
  await expect(page).toHaveURL(/range=63-112/);
  expect(await studio.frame()).toBe(0);

  const box = await page.getByRole("img", { name: /^In sight/ }).boundingBox();
  const { x = 0, y = 0, width = 0 } = box ?? {};
  await drag(page, [x + width / 2, y + 8], [x + width * 1.5, y + 8]);
  await expect.poll(sight).toEqual([113, 162]);

  await studio.goTo(40);
  await expect.poll(sight).toEqual([15, 64]);
  await page.keyboard.press("0");
  const last = Number(await studio.playhead.getAttribute("aria-valuemax"));
  await expect.poll(sight).toEqual([0, last]);
  await expect(page).not.toHaveURL(/range=/);
});

test("a drag scrubs, and with Shift sets the loop", async ({ studio, page }) => {
  await studio.open("scenario=leash-brakes&frame=0&range=0-99");
  const row = lane(page, /local player/);
  await drag(page, await pointAt(row, 10), await pointAt(row, 33));
  await studio.isAt(33);

  await page.keyboard.down("Shift");
  await drag(page, await pointAt(row, 70), await pointAt(row, 50));
  await page.keyboard.up("Shift");
  await expect(page.getByRole("img", { name: "Loop: frames 50 to 70" })).toHaveCount(2);
  await expect(page).toHaveURL(/loop=50-70/);
  expect(await studio.frame()).toBe(33);
  await page.keyboard.press("y");
  await expect.poll(() => rangeInSight(page)).toEqual([50, 70]);
});

test("one teleport among thousands of packets shows, and a click lands on its frame", async ({
  studio,
  page,
}) => {
  const route = (frame: number, arm: string) => at(frame, "route", { arm });
  const events = Array.from({ length: 6000 }, (_, index) => route(index * 5, "SteadyStateInterpolate"));
  const steady = events.map((event) => ({ ...event, guid: PLAYER }));
  await show(studio, [...events, ...steady, route(17_321, "TeleportPlacement")], { frames: 30_000 });
  const [runner, other] = [lane(page, /0x80000001/), lane(page, /0x50000001/)];
  await expect.poll(() => pixelsOf(other, "arm-interpolate")).toBeGreaterThan(1000);
  expect(await pixelsOf(other, "arm-teleport")).toBe(0);
  await expect.poll(() => pixelsOf(runner, "arm-teleport")).toBeGreaterThan(40);

  await expectReadout(runner, 17_321, "Teleport");
  await page.mouse.click(...(await pointAt(runner, 17_321)));
  await studio.isAt(17_321);
  await expect(runner).toHaveAttribute("aria-selected", "true");
});

test("a lane opens into series and motion commands, from the keyboard too", async ({ studio, page }) => {
  await studio.open("scenario=run-out-and-back&frame=300&entity=0x50000002&range=0-599");
  await expect(lane(page, /open.*Courier/)).toBeVisible();
  await expectReadout(lane(page, /Courier/), 300, "Far snap");
  await expectReadout(lane(page, /distance to player/), 300, /: 1\d\d\.\d+ m\s*far snap at 96 m/);
  await expectReadout(lane(page, /motion commands/), 100, /run.*simulated/);

  await page.keyboard.press("u");
  await expect(lane(page, /distance to player/)).toHaveCount(0);
  await lanes(page).focus();
  await page.keyboard.press("PageUp");
  await page.keyboard.press("Enter");
  await expect(lane(page, /open.*Watcher/)).toHaveAttribute("aria-selected", "true");
});

test("the player's lane, generations, markers, inventory and idle stretches say what happened", async ({
  studio,
  page,
}) => {
  const own = { guid: PLAYER, place: placeAt(1) };
  const item = { generation: 1, sequence: 1, edge: "Added", guid: 0x80000009, name: "Torch" };
  const events = [
    at(0, "generation", { generation: 1, edge: "opened" }),
    at(0, "player", own),
    at(10, "command", { ...own, action: "move" }),
    at(20, "position", { ...own, cause: "update", gate: "ForcePosition" }),
    at(30, "portal", { ...own, edge: "entered" }),
    at(50, "portal", { ...own, edge: "loaded" }),
    at(60, "inventory", item),
    at(70, "move", { guid: item.guid, action: "wield", stage: "rolled-back" }),
    at(251, "generation", { generation: 1, edge: "sealed" }),
    at(260, "generation", { generation: 2, edge: "opened" }),
    at(280, "marker", { kind: "note", label: "<b>It broke</b>" }),
  ];
  await show(studio, events, { frames: 300 });
  await lane(page, /local player/)
    .getByText("local player")
    .click();
  if ((await lane(page, /own commands/).count()) === 0) await page.keyboard.press("u");
  await expectReadout(lane(page, /own commands/), 10, "own command");
  await expectReadout(lane(page, /server's echoes/), 20, "Forced position");
  await expectReadout(lane(page, /local player/), 40, "In portal space");
  await expectReadout(lane(page, "Generations"), 150, "Generation 1 · sealed by a reset");
  await expectReadout(lane(page, "Inventory"), 70, "Torch: wield rolled back");
  await expectReadout(lane(page, "Markers"), 280, "<b>It broke</b>");
  await page.locator("[data-idle]").hover();
  await expect(page.getByRole("tooltip")).toContainText("Idle for 6.0 s");

  await studio.goTo(270);
  await page.keyboard.press("k");
  await studio.isAt(280);
  await page.keyboard.press("j");
  await studio.isAt(260);
});

test("a mark of an entity takes the inspector from an item to that entity", async ({ studio, page }) => {
  await studio.open("scenario=run-out-and-back,,symptom/freeze,,20&frame=0&item=0x80000999");
  await expect(page.getByRole("group", { name: "Findings on the timeline" })).toBeVisible();
  await expect(studio.inspector).toContainText("0x80000999 · item");
  await page.keyboard.press("k");
  await expect(studio.inspector.getByRole("region", { name: "Findings at this frame" })).toBeVisible();
});

test("the keys reach a finding's mark with the timeline out of sight", async ({ studio, page }) => {
  await studio.open("scenario=run-out-and-back,,symptom/freeze,,20&frame=0");
  await expect(page.getByRole("group", { name: "Findings on the timeline" })).toBeVisible();
  await studio.tab("Deltas");
  await page.keyboard.press("k");
  await expect(studio.inspector.getByRole("region", { name: "Findings at this frame" })).toBeVisible();
});

test("a mark of an item selects it as an item", async ({ studio, page }) => {
  await studio.open("scenario=inventory-rollback,,wire/container-mismatch&frame=0");
  const findings = await studio.tab(/^Findings/);
  await findings
    .getByRole("option", { name: /wire\/container-mismatch/ })
    .first()
    .click();
  await expect.poll(() => studio.frame()).toBeGreaterThan(0);
  const frame = await studio.frame();
  await page.getByRole("button", { name: "Close the item" }).click();
  await studio.tab("Timeline");
  await studio.goTo(frame - 1);
  await page.keyboard.press("k");
  await studio.isAt(frame);
  await expect(studio.inspector).toContainText(/0x\w{8} · item/);
});

test("damage and the part before an excerpt are shown as such", async ({ studio, page }) => {
  const events = Array.from({ length: 30_000 }, (_, index) =>
    bodyAt(Math.floor(index / 10), Math.sin(index) * 90),
  );
  const manifest = { frames: 3000, excerpt: { from: 100, partial: false } };
  const file = await recordingOf(events, manifest, { chunkEvents: 5000, keyframeEvents: 5000 });
  const middle = Math.floor(file.buffer.length * 0.4);
  file.buffer.fill(0x55, middle, middle + 8);
  await serve(studio, file);
  await expect(page.getByRole("img", { name: "Not in this excerpt: frames 0 to 99" })).toHaveCount(1);
  expect(await rangeInSight(page)).toEqual([100, 2999]);
  await expect(page.getByRole("img", { name: /^Damaged: frames 1,000 to/ })).toHaveCount(2);
  await expectReadout(lane(page, /0x80000001/), 1200, "Damaged");
  await expectReadout(lane(page, /0x80000001/), 2500, "In the world");
});

test("of 5,000 lanes only those in sight exist, and the selection's is brought there", async ({
  studio,
  page,
}) => {
  const events = Array.from({ length: 5000 }, (_, index) => [
    at(index % 50, "identity", { guid: 0x80000001 + index, name: `Drudge ${index}` }),
    at(60, "route", { guid: 0x80000001 + index, arm: "FarSnapPlacement" }),
  ]);
  await show(studio, events.flat(), { frames: 100 });
  await expect(lane(page, /Drudge 0 /)).toBeVisible();
  await expect(lane(page, /Drudge 4999/)).toHaveCount(0);
  await studio.run("Drudge 4999");
  await expect(lane(page, /Drudge 4999/)).toBeInViewport();
  await expectReadout(lane(page, /Drudge 4999/), 60, "Far snap");
  expect(await lanes(page).getByRole("option").count()).toBeLessThan(30);
});
