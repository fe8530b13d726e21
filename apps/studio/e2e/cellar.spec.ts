import { readFileSync } from "node:fs";
import { hasRealData, realData } from "@dreamscope/fixtures/testing/real-data";
import { expectAccessible } from "./axe";
import { input } from "./command";
import { expect, type Studio, test } from "./studio";

const DUMPS = ["0x7F7F0100", "0x7F7F0101", "0x7F7F0102"].map((id) => input(`cellar/${id}.json`));

const edited = (name: string, edit: (text: string) => string) => ({
  name: name.replace(/.*\//, ""),
  mimeType: "text/plain",
  buffer: Buffer.from(edit(readFileSync(input(name), "utf8"))),
});

/** Opens the files by a drop or, where they are made here, by the picker. */
async function opened(studio: Studio, ...files: string[] | ReturnType<typeof edited>[]) {
  await studio.open("scenario=teleports");
  if (files.every((file) => typeof file === "string")) await studio.drop(...files);
  else await studio.choose(files);
  await studio.shows(/\.(jsonl?|log)/);
}

const collision = (studio: Studio) => studio.inspector.getByRole("region", { name: "Collision" });

test("names the cottage shell's underside at tick 1183, once the shell is placed", async ({
  studio,
  page,
}) => {
  test.skip(!hasRealData, "The real files are absent.");
  await opened(studio, realData("acdream", "issue98"));
  const cells = await studio.tab(/^Cells/);
  for (const text of ["0xA9B4014314 polygons", "0xA9B401464 polygons", "37 polygons"])
    await expect(cells).toContainText(text);

  await studio.run("tick 1183", /1183/);
  await studio.isAt(2);
  await expect(collision(studio)).toContainText("No loaded polygon fits");
  await page.getByRole("button", { name: "Place 0x01000A2B as this cell" }).click();
  await expect(collision(studio)).toContainText(
    "The likely blocker is polygon 0x0000 of object 0x01000A2B: the head sphere stops 0.061 m short",
  );
});

test("places an object by numbers, moves it, and keeps the placement over a reload", async ({
  studio,
  page,
}) => {
  await opened(studio, input("cellar"));
  await studio.run("tick 74", /74/);
  async function placeAt(origin: string) {
    await studio.run("Place an object");
    await page.getByLabel("Origin").fill("60, 40");
    await expect(page.getByRole("dialog").getByRole("button", { name: "Place" })).toBeDisabled();
    await page.getByLabel("Origin").fill(origin);
    await page.getByLabel("Yaw").press("Enter");
  }
  const cells = await studio.tab(/^Cells/);
  await placeAt("60, 40, 25");
  await expect(cells).toContainText("(60.0, 40.0, 25.0) 90°");
  await expect(collision(studio)).toContainText("No loaded polygon fits.");
  await placeAt("(60,00,40,00,20,00)");
  await expect(collision(studio)).toContainText("polygon 0x0000 of object 0x01000002");
  await expect(page).toHaveURL(/frame=8/);
  await expect(async () => {
    const other = await page.context().newPage();
    await other.goto(page.url());
    await expect(other.getByRole("region", { name: "Collision" })).toContainText("of object 0x01000002");
  }).toPass();
});

test("lists portals and polygons from the keyboard, and flags a polygon that is not finite", async ({
  studio,
  page,
}) => {
  await opened(
    studio,
    edited("cellar/0x7F7F0102.json", (text) => text.replace(/"X": 0,/, '"X": "NaN",')),
  );
  const cells = await studio.tab(/^Cells/);
  await expect(cells.getByRole("option", { name: /Portal to 0x7F7F0101 no dump/ })).toBeVisible();
  await cells.getByRole("listbox").focus();
  for (const key of ["ArrowDown", "Enter", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await expect(
    cells.getByRole("option", { name: /Flagged 0x0000 has a plane that is not finite/ }),
  ).toBeVisible();
  await expect(cells.getByRole("region", { name: "Polygon" })).toContainText("To 0x7F7F0101, an exact match");
  await expect(page).toHaveURL(/polygon=0x7F7F0102,0x0008,1/);
  await expectAccessible(page);
});

test("picks a polygon in the scene, and picks through what is cut away", async ({ studio, page }) => {
  const fromAbove = "camera=orbit&eye=24445,24422,32&target=24445,24422.5,17.6";
  await studio.open(`scenario=cellar&frame=0&${fromAbove}`);
  async function pickMiddle(owner: string) {
    await expect(async () => {
      await page.getByRole("region", { name: "Scene" }).click();
      await expect(page.getByRole("region", { name: "Polygon" })).toContainText(owner, { timeout: 1000 });
    }).toPass();
  }
  await pickMiddle("of cell 0x7F7F0100");
  await page.getByRole("slider", { name: "Cut away above" }).fill("19");
  await pickMiddle("of cell 0x7F7F0102");
});

test("probes a typed sphere, pins a figure, and follows a drag", async ({ studio, page }) => {
  await studio.open(
    "scenario=cellar&frame=0&bottom=probe&camera=orbit&eye=24444,24412,21&target=24444,24424,21",
  );
  const room = page.getByRole("rowgroup", { name: "cell 0x7F7F0100" });
  await page.getByLabel("Probe x").fill("center=(60.0000,40.0000,20.4000)");
  await expect(room).toContainText("Polygon 0x0000 is accepted");
  await page.getByLabel("Probe z").fill("21");
  await expect(room).toContainText("refused: the sphere is 0.520 m above its plane");
  await page.getByRole("button", { name: "Pin the gap in cell 0x7F7F0100" }).click();
  await expect(studio.inspector).toContainText("nearest.gap");
  await expectAccessible(page);

  await page.getByRole("region", { name: "Scene" }).hover();
  await page.mouse.down();
  await page.getByRole("region", { name: "Scene" }).hover({ position: { x: 200, y: 120 } });
  await page.mouse.up();
  await expect.poll(async () => Number(await page.getByLabel("Probe z").inputValue())).toBeGreaterThan(21.5);
  await expect(page.getByLabel("Probe y")).toHaveValue("40.0000");
});

test("reads a pasted centre in its cell's frame, and says so", async ({ studio, page }) => {
  await studio.open("scenario=cellar&frame=0&bottom=probe");
  await page.getByLabel("Probe x").fill("center=(0.0000,0.0000,0.4000)");
  await expect(page.getByLabel("Read as")).toContainText("local to cell 0x7F7F010");
  await expect(page.getByLabel("Probe y")).toHaveValue("40.0000");
  await page.getByLabel("Read as").selectOption("local to the landblock");
  await expect(page.getByLabel("Probe y")).toHaveValue("0.0000");
});

test("marks a logged verdict that disagrees with ours", async ({ studio, page }) => {
  const dumps = ["0100", "0102"].map((id) => edited(`cellar/0x7F7F${id}.json`, String));
  await opened(
    studio,
    ...dumps,
    edited("probe.log", (text) => text.replace("overlapsSphere=False", "overlapsSphere=True")),
  );
  await studio.tab("Probe");
  await page.getByRole("button", { name: /The client's verdicts 1 disagrees/ }).click();
  await expect(page.getByRole("rowgroup", { name: "Query in 0x7F7F0100" })).toContainText(
    /yes.*Disagrees.*no ≠/,
  );
  await expect(page.getByRole("rowgroup", { name: "Query in 0x7F7F0102" })).toContainText("Agrees");
});

test("sums up a debugger log, and reads it again with a key mapped", async ({ studio, page }) => {
  await opened(studio, ...DUMPS, input("debugger.log"));
  const summaries = await studio.tab("Collisions");
  await expect(summaries.getByRole("option", { name: "BPA find_walkable 6" })).toBeVisible();
  await expect(summaries.getByRole("listbox", { name: "Contact planes" }).getByRole("option")).toHaveText([
    /d -17.6000.*3 writes/,
    /d -20.0000.*3 writes/,
  ]);
  await expectAccessible(page);
  await summaries
    .getByRole("option", { name: /world z 20.46/ })
    .first()
    .click();

  await studio.tab("Probe");
  await page.getByRole("button", { name: /The client's verdicts/ }).click();
  const query = page.getByRole("rowgroup", { name: "Query in 0x7F7F0100" });
  await expect(query).toContainText("Checking it takes");
  await studio.run("Map debugger keys");
  await page.getByLabel("Meaning of rad in BPA").selectOption("radius");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Read again" }).click();
  await expect(query).toContainText("-0.0200 m");
});

test("takes in a second log once its offset is given", async ({ studio, page }) => {
  await opened(studio, input("cellar/capture.jsonl"), input("probe.log"));
  const summaries = await studio.tab("Collisions");
  await expect(summaries).toContainText("tick 0");
  await expect(summaries).not.toContainText("walkable-nearest");
  await studio.run("Import report");
  await page.getByRole("button", { name: "Debugger keys and clocks…" }).click();
  await page.getByLabel(/^Seconds by which probe.log/).fill("0,5");
  await page.keyboard.press("Enter");
  await expect(summaries).toContainText("walkable-nearest");
});

test("adds dumps to a recording that is open, and keeps the playhead", async ({ studio, page }) => {
  await studio.open("scenario=teleports&frame=40");
  const cells = await studio.tab(/^Cells/);
  const choosing = page.waitForEvent("filechooser");
  await cells.getByRole("button", { name: "Add dumps…" }).click();
  await (await choosing).setFiles(DUMPS);
  await expect(cells.getByRole("option", { name: /polygons/ })).toHaveCount(3);
  await studio.isAt(40);
});

test("tells the run that sticks from the one that climbs out", async ({ studio }) => {
  await studio.open("scenario=cellar&frame=100&entity=0x50000001");
  await expect(collision(studio)).toContainText("Height gained");
  await expect(collision(studio)).not.toContainText("Blocked");
  await studio.open("scenario=cellar-stuck&frame=100&entity=0x50000001");
  await expect(collision(studio)).toContainText("Blocked from above");
  await expect(collision(studio)).toContainText("of object 0x01000002: the head sphere");
});
