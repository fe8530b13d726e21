import { join } from "node:path";
import { launchOptions } from "@dreamscope/fixtures/testing/browser";
import { chromium } from "@playwright/test";
import { COMMAND, ROOT } from "./programs";
import { withStudio } from "./serve-studio";

const MOMENT =
  "#scenario=valley&entity=0x50000004&frame=110&layer.range=0&camera=orbit&eye=27008,29618,36&target=26978,29670,26";

/** The scene, its landblocks and the checks arrive a little after the page. */
const SETTLE_MS = 5000;

/** Takes the README's picture. */
export function takePicture(): Promise<void> {
  return withStudio(COMMAND, [], async (url) => {
    const browser = await chromium.launch(launchOptions());
    try {
      const page = await browser.newPage({ viewport: { width: 1440, height: 1000 }, colorScheme: "light" });
      await page.goto(new URL(MOMENT, url).href);
      await page.getByRole("region", { name: "Inspector" }).waitFor();
      await page.waitForTimeout(SETTLE_MS);
      await page.screenshot({ path: join(ROOT, "docs", "studio.png") });
    } finally {
      await browser.close();
    }
  });
}
