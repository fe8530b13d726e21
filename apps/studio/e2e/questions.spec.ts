// The questions that the studio exists to answer, asked as a user would ask them.
import { expect, type Studio, test } from "./studio";

const group = (studio: Studio, name: string) => studio.inspector.getByRole("region", { name, exact: true });

test("which arm did a packet take, and which test decided it, on each side of 96 m?", async ({
  studio,
  page,
}) => {
  await studio.open("scenario=run-out-and-back");
  await studio.run("arm:far name:Courier", /Far snap/);
  const why = group(studio, "Why this arm");
  await expect(why).toContainText(/Near the player decides9\d\.\d\d m ≥ 96 m/);
  await expect(why.getByRole("listitem")).toContainText([
    "Clear the queue",
    "Place the body",
    "Arm the leash",
  ]);

  await page.keyboard.press("[");
  await expect(why).toContainText(/Near the player decides9[0-5]\.\d\d m < 96 m/);
  await expect(why.getByRole("listitem")).toContainText(["Enqueue the target", "Arm the leash"]);
});

test("is the leash armed, and is it braking now?", async ({ studio }) => {
  await studio.open("scenario=leash-brakes");
  await studio.run("type:leash armed:true", /armed true/);
  await expect(group(studio, "Leash")).toContainText(/Anchor\(\d/);
  await expect(group(studio, "Leash")).not.toContainText("armed, braking");
  await studio.run("type:step brake<0.8", /step/);
  await expect(group(studio, "Leash")).toContainText("armed, braking");
  await expect(studio.inspector.getByRole("button", { name: /^Leash Braking 0\.[78]/ })).toBeVisible();
});

test("what was in the queue, and what cleared it?", async ({ studio, page }) => {
  await studio.open("scenario=run-out-and-back&frame=450");
  await page
    .getByRole("listbox", { name: "Entities" })
    .getByRole("option", { name: /Pack Beast/ })
    .click();
  await expect(group(studio, "Queue")).not.toContainText(/Cleared\(/);
  await studio.inspector.getByRole("button", { name: "Go back to what last cleared it" }).click();
  await expect(group(studio, "Queue")).toContainText("cleared by far snap");
  await expect(group(studio, "Queue")).toContainText(/Cleared\(\d/);
  expect(await studio.frame()).toBeLessThan(450);
});

test("where has an item been, and was its move confirmed or rolled back?", async ({ studio, page }) => {
  await studio.open("scenario=inventory-rollback&left=inventory");
  await page.getByLabel("Filter items").fill("anvil");
  const anvil = page.getByRole("listbox", { name: "Items" }).getByRole("option", { name: /Anvil/ });
  await anvil.click();
  const history = studio.inspector.getByRole("listbox").getByRole("option");
  await history.filter({ hasText: "optimistic" }).click();
  await expect(anvil).toContainText("pending");
  await expect(group(studio, "Item")).toContainText("in Satchel");
  await history.filter({ hasText: "rolled back" }).click();
  await expect(anvil).toContainText("rolled back");
  await expect(group(studio, "Item")).toContainText("in Chest");
});

test("in which order did a frame's deltas commit?", async ({ studio, page }) => {
  await studio.open("scenario=guid-reuse&bottom=deltas");
  const opensAt = await studio.frame();
  await studio.run("replacedInPlace:true", /Deleted/);
  await expect.poll(() => studio.frame()).not.toBe(opensAt);
  const rows = page.getByRole("listbox", { name: "Deltas" }).getByRole("option");
  const frame = await studio.frame();
  const deleted = rows.filter({ hasText: "replaced in place" });
  await deleted.click();
  await expect(studio.playhead).toHaveAttribute("aria-valuetext", /event \d+ of/);
  await expect(studio.inspector).toContainText("not in the world");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(
    page.getByRole("listbox", { name: "Deltas" }).getByRole("option", { selected: true }),
  ).toContainText("Registered");
  await expect(studio.inspector).not.toContainText("not in the world");
  await studio.isAt(frame);
});

test("one filter serves the lists, and a mistake is pointed out in place", async ({ studio, page }) => {
  await studio.open("scenario=run-out-and-back&frame=300&bottom=deltas");
  const entities = page.getByRole("listbox", { name: "Entities" });
  await expect(entities).toContainText("Town Guard");
  await page.getByLabel("Filter entities").fill("arm:far");
  await expect(entities).not.toContainText("Town Guard");
  await expect(entities).toContainText("Courier");

  await page.getByLabel("Filter deltas").fill("arm:far frame:300");
  await expect(page.getByRole("listbox", { name: "Deltas" }).getByRole("option")).toHaveText([/Courier/]);

  await page.getByLabel("Filter entities").fill("arm:far queue.dept>3");
  await expect(page.getByRole("alert").getByRole("mark")).toHaveText("queue.dept");
  await expect(page.getByRole("alert")).toContainText("queue.depth");
  await expect(entities).toContainText("Courier");
});
