import type { Page } from "@playwright/test";
import { violations } from "./axe";
import { expect, test } from "./studio";

const MOMENT = "scenario=run-out-and-back&frame=150&entity=0x50000002&plot=queue.depth";

test("axe can see a violation", async ({ studio, page }) => {
  await studio.open(MOMENT);
  await page.evaluate(() => document.querySelector("header")?.append(document.createElement("button")));
  expect(await violations(page)).toContainEqual(expect.stringContaining("button-name"));
});

for (const colorScheme of ["dark", "light"] as const) {
  test(`axe finds nothing serious in the ${colorScheme} theme`, async ({ studio, page }) => {
    test.slow();
    await page.emulateMedia({ colorScheme });
    await studio.open(MOMENT);
    await expect(page.locator("html")).toHaveAttribute("data-theme", colorScheme);
    const found: string[] = [];
    for (const tab of await page.getByRole("tab").all()) {
      await tab.click();
      await expect(page.locator(`[id="${await tab.getAttribute("aria-controls")}"]`)).not.toBeEmpty();
      found.push(...(await violations(page)));
    }
    for (const key of ["?", "ControlOrMeta+k"]) {
      await page.keyboard.press(key);
      await expect(page.getByRole("dialog")).toBeVisible();
      found.push(...(await violations(page)));
      await page.keyboard.press("Escape");
    }
    await page.getByRole("button", { name: "Open…" }).click();
    await expect(page.getByRole("region", { name: "Scenarios" })).toBeVisible();
    expect([...new Set([...found, ...(await violations(page))])]).toEqual([]);
  });
}

test("an entity can be chosen and a value plotted with the keyboard alone", async ({ studio, page }) => {
  await studio.open("scenario=run-out-and-back&frame=150");
  async function tabTo(target: ReturnType<Page["locator"]>) {
    for (let presses = 0; presses < 120; presses++) {
      if (await target.evaluate((element) => element === document.activeElement)) return;
      await page.keyboard.press("Tab");
    }
    throw new Error("Tab never reached it.");
  }
  await tabTo(page.getByRole("listbox", { name: "Entities" }));
  for (const key of ["ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await expect(studio.inspector.getByRole("heading", { name: "Courier" })).toBeVisible();
  await tabTo(studio.inspector.getByRole("button", { name: "Plot Depth" }));
  await page.keyboard.press("Enter");
  await expect(page.getByRole("tabpanel", { name: "Plots" })).toContainText("Queue depth");
});

test("the theme and the size of a panel are remembered", async ({ studio, page }) => {
  await studio.open(MOMENT);
  const width = async () => (await studio.inspector.boundingBox())?.width ?? 0;
  const before = await width();
  await page.getByRole("separator", { name: "Width of the inspector" }).press("ArrowLeft");
  await expect.poll(width).toBeGreaterThan(before + 20);
  const resized = await width();
  await page.getByRole("button", { name: "Light theme" }).click();
  await page.reload();
  await studio.settled();
  await expect(page.locator("html")).toHaveAttribute("data-theme", "light");
  await expect.poll(width).toBeCloseTo(resized, -1);
});

test.describe(() => {
  test.use({ expectedErrors: /Failed to (load|fetch)/ });

  test("the studio works on around a broken panel", async ({ studio, page }) => {
    await page.route(/\/Plots-.*\.js$/, (route) => route.abort());
    await studio.open(MOMENT);
    await expect((await studio.tab("Plots")).getByRole("alert")).toContainText("Plots stopped working");
    await studio.goTo(300);
    await expect(studio.inspector).toContainText("Far snap");
    await expect((await studio.tab("Deltas")).getByRole("option").first()).toBeVisible();
  });
});
