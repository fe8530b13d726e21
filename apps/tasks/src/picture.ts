import { join } from "node:path";
import { launchOptions } from "@dreamscope/fixtures/testing/browser";
import { chromium } from "@playwright/test";
import { COMMAND, ROOT } from "./programs";
import { withStudio } from "./serve-studio";

const MOMENT = "#scenario=run-out-and-back&frame=391&entity=0x50000002";

/** The scene, its trails and the checks arrive a little after the page. */
const SETTLE_MS = 5000;

/** Takes the README's picture. */
export function takePicture(): Promise<void> {
  return withStudio(COMMAND, [], async (url) => {
    const browser = await chromium.launch(launchOptions());
    try {
      const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, colorScheme: "dark" });
      await page.goto(new URL(MOMENT, url).href);
      await page.getByRole("region", { name: "Why this arm" }).waitFor();
      await page.waitForTimeout(SETTLE_MS);
      await page.screenshot({ path: join(ROOT, "docs", "studio.png") });
    } finally {
      await browser.close();
    }
  });
}
