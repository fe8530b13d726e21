import type { Page } from "@playwright/test";
import { expectAccessible } from "./axe";
import { at, bodyAt, PLAYER, placeAt, RUNNER, recordingOf, serve } from "./built-recording";
import { expect, test } from "./studio";

const [WASP, ANVIL] = [0x800058e5, 0x80000b01];

const delta = (frame: number, edge: string, fields: object = {}) =>
  at(frame, "entity", {
    generation: 1,
    sequence: frame,
    edge,
    localId: 1,
    incarnation: 1,
    cell: 0xa9b40001,
    ...fields,
  });

const wasp = (frame: number, guid: number, x: number) => [
  delta(frame, "Registered", { guid }),
  at(frame, "identity", { guid, name: "Carpenter Wasp", kind: "creature" }),
  { ...bodyAt(frame, x), guid } as ReturnType<typeof at>,
];

const message = (frame: number, fields: object) =>
  at(frame, "message", { guid: undefined, time: frame / 30, fields: [], ...fields });

const recording = () =>
  recordingOf(
    [
      at(0, "player", { guid: PLAYER }),
      at(0, "body", { guid: PLAYER, place: placeAt(0), cause: "tick" }),
      ...wasp(0, RUNNER, 30),
      ...wasp(1, WASP, 12),
      at(2, "inventory", {
        generation: 1,
        sequence: 2,
        edge: "Added",
        guid: ANVIL,
        name: "Anvil",
        container: PLAYER,
      }),
      message(3, {
        direction: "client",
        opcode: 0x36,
        outerOpcode: 0xf7b1,
        name: "Use",
        size: 16,
        decoded: true,
      }),
      delta(3, "Updated", { cause: "movement" }),
      at(3, "motion", { kind: "state", forward: "dead" }),
      message(4, { direction: "server", opcode: 0xf750, name: "Sound", size: 20, decoded: false }),
      delta(40, "Deleted", { cause: "forgotten" }),
      delta(40, "Deleted", { guid: WASP }),
      at(41, "inventory", { generation: 1, sequence: 41, edge: "Removed", guid: ANVIL, name: "Anvil" }),
    ],
    { frames: 60 },
  );

const rowsOf = (page: Page, name: string) => page.getByRole("listbox", { name }).getByRole("option");

test("rows come and flash as their deltas commit, and namesakes can be told apart", async ({
  studio,
  page,
}) => {
  await serve(studio, await recording(), "frame=0&bottom=deltas");
  await expect(rowsOf(page, "Deltas")).toHaveCount(7);
  const flashed = await page.evaluateHandle(() => {
    const rows: string[] = [];
    new MutationObserver((changes) => {
      for (const row of changes.map(({ target }) => target as Element))
        if (row.hasAttribute("data-flash"))
          rows.push(`${row.closest("[role=listbox]")?.ariaLabel}: ${row.textContent}`);
    }).observe(document.body, { subtree: true, attributeFilter: ["data-flash"] });
    return rows;
  });
  async function expectStepToFlash(...rows: RegExp[]) {
    await page.keyboard.press("ArrowRight");
    await expect
      .poll(async () => (await flashed.jsonValue()).sort())
      .toEqual(rows.map((row) => expect.stringMatching(row)));
    await expect(page.locator("[data-flash]")).toHaveCount(0);
    await flashed.evaluate((all) => all.splice(0));
  }
  await expectStepToFlash(/^Deltas: .*Registered.*58E5/, /^Entities: Carpenter Wasp 58E5/);
  await studio.tab("Inventory");
  await expect(page.getByText("No items at this frame")).toBeVisible();
  await expectStepToFlash(/^Deltas: .*Added/, /^Items: Anvil/);
  await studio.tab("Entities");
  await expectStepToFlash(/^Deltas: .*new motion command/, /^Entities: Carpenter Wasp 0001 dead/);

  const wasps = rowsOf(page, "Entities").filter({ hasText: "Wasp" });
  await expect(wasps).toHaveText([/0001 dead30 m/, /58E5 12 m/]);
  await page.getByRole("button", { name: "Sort by distance" }).click();
  await expect(wasps).toHaveText([/58E5/, /0001/]);
  await studio.goTo(50);
  await expect(wasps).toHaveCount(0);
  expect(await flashed.jsonValue()).toEqual([]);
});

test("a row's arm, distance and packet age follow each step, while the list itself stays as it is", async ({
  studio,
  page,
}) => {
  const events = [
    at(0, "player", { guid: PLAYER }),
    at(0, "body", { guid: PLAYER, place: placeAt(0), cause: "tick" }),
    ...wasp(0, RUNNER, 30),
    bodyAt(1, 20),
    at(1, "route", { arm: "FarSnapPlacement" }),
    bodyAt(2, 10),
  ];
  await serve(studio, await recordingOf(events, { frames: 9, frameRate: 10 }), "frame=0");
  const row = rowsOf(page, "Entities").filter({ hasText: "Wasp" });
  const expectStep = async (key: string, text: RegExp) => {
    await page.keyboard.press(key);
    await expect(row).toHaveText(text);
  };
  await expect(row).toHaveText(/^Carpenter Wasp 0001 30 m–$/);
  await expectStep("ArrowRight", /^F.*Carpenter Wasp 0001 20 m0\.0 s$/);
  await expect(row.getByTitle("Since its last packet")).toBeVisible();
  await expectStep("ArrowRight", /10 m0\.1 s$/);
  await expectStep("Home", /^Carpenter Wasp 0001 30 m–$/);
  await expect(row.getByTitle("No packet so far")).toBeVisible();
});

test("play pauses on the delta that matches the breakpoint, which a reload keeps", async ({
  studio,
  page,
}) => {
  await serve(studio, await recording(), "frame=0&bottom=deltas");
  await page.keyboard.press("b");
  await page.getByLabel("Pause when a delta matches").fill("edge:Deleted");
  await expectAccessible(page, '[role="dialog"]');
  await page.keyboard.press("Enter");
  await expect(page.getByRole("button", { name: "Breakpoint: edge:Deleted" })).toBeVisible();
  await page.keyboard.press(" ");
  await expect(studio.playhead).toContainText("frame 40 / 59 · event 1 of 2");
  await expect(studio.inspector).toContainText("The client forgot it at frame 40");
  await expect(rowsOf(page, "Deltas").and(page.getByRole("option", { selected: true }))).toContainText(
    "forgotten by the client",
  );
  await expect(page).toHaveURL(/event=1/);
  await page.reload();
  await studio.isAt(40);
  await page.keyboard.press(" ");
  await expect(studio.playhead).toContainText("frame 40 / 59 · event 2 of 2");
});

test("Source lists every message with its time, direction, opcode, name and size", async ({
  studio,
  page,
}) => {
  await serve(studio, await recording(), "frame=10&bottom=source");
  await page.getByRole("button", { name: "Messages only" }).click();
  await expect(rowsOf(page, "Events")).toHaveText([
    "300:00.100client0x0036Use 16",
    "400:00.133server0xF750Sound not decoded20",
  ]);
});

test("the palette finds an item's history, waits for its searches, and gives the focus back", async ({
  studio,
  page,
}) => {
  await serve(studio, await recording(), "frame=50");
  const list = page.getByRole("listbox", { name: "Entities" });
  await list.focus();
  await studio.run("anvil", /Anvil/);
  await expect(rowsOf(page, "History of the item")).toHaveText([/Added/, /Removed/]);
  await expect(studio.inspector.getByRole("heading", { name: "Anvil" })).toBeVisible();
  await expect(list).toBeFocused();

  await page.keyboard.press("ControlOrMeta+k");
  const palette = page.getByRole("dialog");
  const said = await palette.evaluateHandle((dialog) => {
    const texts = new Set<string | null | undefined>();
    const note = () => texts.add(dialog.querySelector("[cmdk-empty]")?.textContent);
    new MutationObserver(note).observe(dialog, { subtree: true, childList: true, characterData: true });
    return texts;
  });
  await palette.getByRole("combobox").fill("edge:Removed");
  await expect(palette.getByRole("option", { name: /Anvil/ })).toBeVisible();
  expect(await said.evaluate((texts) => [...texts].filter(Boolean))).toEqual(["Searching…"]);
  await palette.getByRole("combobox").fill("edge:Hidden");
  await expect(palette).toContainText("Nothing matches.");
  await palette.getByRole("combobox").fill("All keys");
  await palette.getByRole("option", { name: "All keys" }).click();
  await page.getByRole("dialog", { name: "Keys" }).getByRole("button", { name: "Close" }).click();
  await expect(list).toBeFocused();
});
