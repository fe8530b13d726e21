import { facing, placeIn, toCellId, toGuid, type WorldEvent, worldPoint } from "@dreamscope/core";
import { COUNT_DRAWING, type Drawing } from "@dreamscope/fixtures/testing/drawing";
import type { Page } from "@playwright/test";
import { expectAccessible } from "./axe";
import { at, PLAYER, placeAt, RUNNER, recordingOf } from "./built-recording";

import { expect, type Studio, test } from "./studio";

const sceneOf = (page: Page) => page.getByRole("region", { name: "Scene" });
const labelsOf = (page: Page) => page.getByRole("img", { name: /^In view/ });
const inView = (page: Page, text: RegExp) => expect(labelsOf(page)).toHaveAccessibleName(text);
const notInView = (page: Page, text: RegExp) => expect(labelsOf(page)).not.toHaveAccessibleName(text);
const cameraIs = (page: Page, name: string) =>
  expect(sceneOf(page).getByRole("button", { name, exact: true })).toHaveAttribute("aria-pressed", "true");
const drawing = (page: Page) =>
  page.evaluate(() => ({ ...(globalThis as unknown as { drawing: Drawing }).drawing }));
const twoFrames = (page: Page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
const inLink = (page: Page, key: string) => new URLSearchParams(new URL(page.url()).hash.slice(1)).get(key);
const pointInLink = (page: Page, key: string) => inLink(page, key)?.split(",").map(Number) ?? [];

const stand = (frame: number, guid: number, place: object) =>
  at(frame, "body", { guid, place, rotation: facing(0), cause: "tick" });
const named = (guid: number, name: string) => at(0, "identity", { guid, name, radius: 0.5, height: 1.8 });

const PAIR = [
  at(0, "player", { guid: PLAYER }),
  named(PLAYER, "Watcher"),
  stand(0, PLAYER, placeAt(10)),
  named(RUNNER, "Runner"),
  stand(0, RUNNER, placeAt(16)),
  stand(1, RUNNER, placeAt(18)),
  stand(2, RUNNER, placeAt(150)),
];

/** Opens the events by URL, so that the view can be given in the link. */
async function openEvents(studio: Studio, events: WorldEvent[], view: string) {
  const { buffer } = await recordingOf(events, { frames: 20 });
  await studio.page.context().route("**/built.mcap", (route) => route.fulfill({ body: buffer }));
  await studio.open(`url=built.mcap&${view}`);
}

/** A top camera over the place, and the point of the window that lies some metres east of it. */
function overhead(page: Page, place: Parameters<typeof worldPoint>[0], distance: number) {
  const { x, y, z } = worldPoint(place);
  const pixelsPerMetre = (height: number) => height / (2 * distance * Math.tan((21 * Math.PI) / 180));
  async function east(metres: number): Promise<[number, number]> {
    const box = await sceneOf(page).boundingBox();
    if (!box) throw new Error("The scene is not on screen.");
    return [box.x + box.width / 2 + metres * pixelsPerMetre(box.height), box.y + box.height / 2];
  }
  return { link: `camera=top&target=${x},${y},${z}&eye=${x},${y},${z + distance}`, east };
}

/** How many pixels across the middle of the scene, as the screen has it, are not the colour of the ground. */
async function inkAcross(page: Page) {
  await twoFrames(page);
  const box = await sceneOf(page).boundingBox();
  if (!box) throw new Error("The scene is not on screen.");
  const png = await page.screenshot({
    clip: { x: box.x + 4, y: Math.floor(box.y + box.height / 2), width: box.width - 8, height: 1 },
  });
  return page.evaluate(
    async (bytes) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const context = new OffscreenCanvas(image.width, 1).getContext("2d");
      context?.drawImage(image, 0, 0);
      return (
        context?.getImageData(0, 0, image.width, 1).data.filter((red, index) => index % 4 === 0 && red > 30)
          .length ?? 0
      );
    },
    [...png],
  );
}

test("hovering describes a body, a click selects it, and a drag does not", async ({ studio, page }) => {
  const { link, east } = overhead(page, placeAt(10), 20);
  await openEvents(studio, PAIR, `frame=0&${link}`);
  await inView(page, /Runner/);
  await page.mouse.move(...(await east(6)));
  await expect(page.getByRole("tooltip")).toContainText(/Runner.*6\.00 m from the player/s);
  await page.mouse.move(...(await east(3)));
  await expect(page.getByRole("tooltip")).toHaveCount(0);

  await page.mouse.click(...(await east(6)));
  await expect.poll(() => inLink(page, "entity")).toBe("0x80000001");
  await page.mouse.move(...(await east(0)));
  await page.mouse.down();
  await page.mouse.move(...(await east(-3)), { steps: 3 });
  await page.mouse.up();
  await expect.poll(() => pointInLink(page, "target")[0]).toBeCloseTo(worldPoint(placeAt(13)).x, 0);
  expect(inLink(page, "entity")).toBe("0x80000001");
});

test("a click on a snap's arc goes there, and takes the inspector from an item", async ({ studio, page }) => {
  const { link, east } = overhead(page, placeAt(10), 20);
  const leap = { arm: "FarSnapPlacement", effect: "placed", from: placeAt(2), to: placeAt(8) };
  await openEvents(studio, [...PAIR, at(1, "route", leap)], `frame=5&item=0x80000999&${link}`);
  await inView(page, /6\.00 m/);
  await expect(studio.inspector).toContainText("0x80000999 · item");
  await page.mouse.click(...(await east(-5)));
  await studio.isAt(1);
  await expect(studio.inspector.getByRole("heading", { name: "Runner" })).toBeVisible();
});

test("a body that is named only later has the name that the list gives it", async ({ studio, page }) => {
  const events = [stand(0, RUNNER, placeAt(16)), at(5, "identity", { name: "Latecomer" })];
  await openEvents(studio, events, "frame=0&entity=0x80000001");
  await expect(page.getByRole("listbox", { name: "Entities" })).toContainText("Latecomer");
  await inView(page, /Latecomer/);
});

test("a measurement keeps to its bodies, by pointer and by keyboard", async ({ studio, page }) => {
  const { link, east } = overhead(page, placeAt(10), 20);
  const measurement = page.getByRole("status", { name: "Measurement" });
  await openEvents(studio, PAIR, `frame=0&${link}`);
  await inView(page, /Runner/);
  await page.keyboard.press("m");
  await page.mouse.click(...(await east(0)));
  await page.mouse.click(...(await east(6)));
  await expect(measurement).toContainText(/^6\.000 m/);
  await page.keyboard.press("ArrowRight");
  await expect(measurement).toContainText(/^8\.000 m/);
  await page.keyboard.press("m");
  await expect(measurement).toHaveCount(0);
  for (const key of ["e", "Shift+M", "e", "Shift+M"]) await page.keyboard.press(key);
  await expect(measurement).toContainText(/^8\.000 m/);
});

test("follow keeps the selection in view, orbit stays, and F fetches it", async ({ studio, page }) => {
  await openEvents(studio, PAIR, "frame=1&entity=0x80000001");
  await cameraIs(page, "Follow");
  await inView(page, /Watcher/);
  await page.keyboard.press("ArrowRight");
  await notInView(page, /Watcher/);
  await inView(page, /Runner/);

  await sceneOf(page).getByRole("button", { name: "Orbit" }).click();
  await page.keyboard.press("ArrowLeft");
  await notInView(page, /Runner/);
  await page.keyboard.press("f");
  await inView(page, /Runner/);
  await expect.poll(() => pointInLink(page, "target")[0]).toBeCloseTo(worldPoint(placeAt(18)).x, 2);
});

test("keys move the camera, and its link restores the same picture", async ({ studio, page }) => {
  await openEvents(studio, PAIR, "frame=0");
  await inView(page, /Watcher/);
  const distance = () =>
    Math.hypot(...pointInLink(page, "eye").map((part, axis) => part - pointInLink(page, "target")[axis]));
  await page.keyboard.press("a");
  await expect.poll(distance).toBeGreaterThan(1);
  const before = distance();
  await page.keyboard.press("z");
  await expect.poll(distance).toBeCloseTo(before * 0.8, 2);
  await studio.run("Camera: top");
  await expect.poll(() => inLink(page, "camera")).toBe("top");
  const centred = inLink(page, "target");
  await page.keyboard.press("Shift+D");
  await expect.poll(() => inLink(page, "target")).not.toBe(centred);
  const ink = await inkAcross(page);
  expect(ink).toBeGreaterThan(15);

  await page.reload();
  await cameraIs(page, "Top");
  await inView(page, /Watcher/);
  expect(await inkAcross(page)).toBe(ink);
  for (const [key, mode] of [
    ["c", "Orbit"],
    ["c", "Follow"],
    ["Shift+D", "Orbit"],
  ]) {
    await page.keyboard.press(key);
    await cameraIs(page, mode);
  }
});

test("the selection's leash, queue and arm are labelled, and each has a switch", async ({ studio, page }) => {
  const route = { arm: "FarSnapPlacement", effect: "placed", placement: "Refused", farDistance: 12 };
  const events = [
    ...PAIR.slice(0, 5),
    at(1, "route", { ...route, from: placeAt(9), to: placeAt(16) }),
    at(1, "leash", { armed: true, anchor: placeAt(16), start: 7, max: 50, offset: 0 }),
    at(1, "queue", { depth: 2, waypoints: [placeAt(19), placeAt(22)], failCount: 1, change: "enqueued" }),
    at(2, "route", { arm: "SteadyStateInterpolate", effect: "enqueued", farDistance: 12 }),
    at(2, "queue", {
      depth: 0,
      change: "cleared",
      clearedBy: "landing",
      dropped: [placeAt(19), placeAt(22)],
    }),
    at(2, "queue", { depth: 1, change: "enqueued" }),
  ];
  await openEvents(studio, events, "frame=0&entity=0x80000001");
  await inView(page, /Runner/);
  await notInView(page, /leash|queue|snap/);
  await page.keyboard.press("ArrowRight");
  for (const text of [
    /Far snap · 7\.00 m · Refused/,
    /leash start 7 m/,
    /; 1; 2;/,
    /fails 1\/3/,
    /12 m from the player/,
  ])
    await inView(page, text);
  await sceneOf(page).getByRole("button", { name: "Leashes" }).click();
  await notInView(page, /leash/);

  await studio.goTo(5);
  for (const text of [/Far snap/, /2 cleared by landing/, /queue 1, waypoints unknown/])
    await inView(page, text);
  await studio.run("layer: Arms");
  await notInView(page, /Far snap/);
});

test("a trail shows the way walked so far, and not the jump of a placement", async ({ studio, page }) => {
  const walk = [0, 1, 2, 3, 4].map((frame) => stand(frame, RUNNER, placeAt(4 + frame)));
  const placed = at(5, "body", { place: placeAt(16), cause: "packet" });
  const { link, east } = overhead(page, placeAt(10), 20);
  await openEvents(
    studio,
    [...walk, placed],
    `frame=6&entity=0x80000001&layer.grid=0&layer.bodies=0&${link}`,
  );
  const metre = (await east(1))[0] - (await east(0))[0];
  const metresOfTrail = async () => Math.round((await inkAcross(page)) / metre);
  await expect.poll(metresOfTrail).toBe(4);
  await studio.goTo(2);
  await expect.poll(metresOfTrail).toBe(2);
});

test("a dungeon is its own space, and an entity with no place is not drawn", async ({ studio, page }) => {
  const dungeon = placeIn(toCellId(0xa9b50100), { x: 12, y: -182, z: 0 });
  const lost = toGuid(0x80000002);
  const events = [...PAIR.slice(0, 5), named(lost, "Nowhere"), stand(1, RUNNER, dungeon)];
  await openEvents(studio, events, "frame=0&entity=0x80000002");
  await inView(page, /Runner/);
  await notInView(page, /Nowhere/);
  await expect(sceneOf(page)).toContainText("The selection has no place");
  // By its landblock's number alone, the runner would now stand 2 m from the player.
  await page.keyboard.press("ArrowRight");
  await expect(sceneOf(page)).toContainText("1 entity in other spaces");
  await notInView(page, /Runner/);
  await studio.run("Runner", /^Runner/);
  await expect(sceneOf(page)).toContainText("Dungeon 0xA9B5");
  await inView(page, /Runner/);
  await notInView(page, /Watcher/);
});

test("millimetre moves stay even in the far corner of the world", async ({ studio, page }) => {
  const place = (millimetres: number) =>
    placeIn(toCellId(0xfefe0040), { x: 190 + millimetres / 1000, y: 190, z: 0 });
  const frames = [0, 1, 2, 3, 4, 5];
  const inFloat32 = new Set(frames.map((frame) => Math.fround(worldPoint(place(frame)).x)));
  expect(inFloat32.size).toBeLessThan(4);
  // The camera is on the body's eastern edge, so each move covers more of the picture.
  const { link, east } = overhead(page, place(500), 0.25);
  await openEvents(
    studio,
    [named(RUNNER, "Runner"), ...frames.map((frame) => stand(frame, RUNNER, place(frame)))],
    `frame=0&layer.grid=0&${link}`,
  );
  await expect.poll(() => inkAcross(page)).toBeGreaterThan(100);
  const expected = (await east(0.001))[0] - (await east(0))[0];
  expect(expected).toBeGreaterThan(2);
  let before = await inkAcross(page);
  for (const frame of frames.slice(1)) {
    await page.keyboard.press("ArrowRight");
    await studio.isAt(frame);
    const ink = await inkAcross(page);
    expect(Math.abs(ink - before - expected)).toBeLessThan(1.2);
    before = ink;
  }
});

test("thousands of entities take a handful of draw calls, and none while paused", async ({
  studio,
  page,
}) => {
  const crowd = Array.from({ length: 5000 }, (_, index) => toGuid(0x80000001 + index));
  const spot = (index: number, frame: number) => ({
    ...placeAt(2 * (index % 71) + frame),
    y: 2 * Math.floor(index / 71),
  });
  const events = crowd.flatMap((guid, index) => [
    stand(0, guid, spot(index, 0)),
    at(0, "leash", { guid, armed: true, anchor: spot(index, 0), start: 10, max: 50 }),
    at(0, "queue", { guid, depth: 2, waypoints: [spot(index, 1), spot(index, 2)] }),
    stand(1, guid, spot(index, 1)),
  ]);
  await page.addInitScript(COUNT_DRAWING);
  await openEvents(studio, events, "frame=0&entity=0x80000001");
  await inView(page, /queue 2/);
  await page.keyboard.press("Shift+F");
  await page.keyboard.press("ArrowRight");
  await studio.isAt(1);
  await twoFrames(page);
  const { calls, instances } = await drawing(page);
  expect(instances).toBeGreaterThan(crowd.length);
  expect(calls).toBeLessThan(10);
  expect((await labelsOf(page).getAttribute("aria-label"))?.split(";").length).toBeLessThan(30);

  await expect(async () => {
    const { pictures } = await drawing(page);
    await page.mouse.move(600, 250, { steps: 5 });
    for (let round = 0; round < 15; round++) await twoFrames(page);
    expect((await drawing(page)).pictures).toBe(pictures);
  }).toPass();
});

test("without WebGL the scene says why, and the rest works", async ({ studio, page }) => {
  await page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (this: HTMLCanvasElement, ...args: [string]) {
      return args[0].startsWith("webgl") ? null : getContext.apply(this, args);
    } as typeof getContext;
  });
  await openEvents(studio, PAIR, "frame=0&entity=0x80000001");
  await expect(sceneOf(page)).toContainText("The scene needs WebGL 2");
  for (const key of ["f", "c", "ArrowRight"]) await page.keyboard.press(key);
  await studio.isAt(1);
  await expect(studio.inspector).toContainText("Runner");
});

for (const givenBack of [true, false]) {
  test(`a lost context is reported, and recovered when the browser ${givenBack ? "restores" : "keeps"} it`, async ({
    studio,
    page,
  }) => {
    await openEvents(studio, PAIR, `frame=0&layer.grid=0&${overhead(page, placeAt(10), 20).link}`);
    await inView(page, /Runner/);
    const ink = await inkAcross(page);
    expect(ink).toBeGreaterThan(30);
    await sceneOf(page)
      .locator("canvas")
      .first()
      .evaluate((canvas: HTMLCanvasElement, givenBack) => {
        const extension = canvas.getContext("webgl2")?.getExtension("WEBGL_lose_context");
        if (givenBack)
          canvas.addEventListener("webglcontextlost", () =>
            setTimeout(() => extension?.restoreContext(), 300),
          );
        extension?.loseContext();
      }, givenBack);
    await expect(page.getByText("The browser took the scene's graphics context away")).toBeVisible();
    await expect(sceneOf(page)).not.toContainText("Restoring");
    await expect.poll(() => inkAcross(page)).toBe(ink);
  });
}

test("the scene and its legend pass axe", async ({ studio, page }) => {
  await studio.open("scenario=teleports");
  await sceneOf(page).getByRole("button", { name: "Legend" }).press("Enter");
  await expect(page.getByRole("dialog", { name: "Legend" })).toContainText("it never pulls");
  await expectAccessible(page, '[aria-label="Scene"], [aria-label="Legend"]');
});
