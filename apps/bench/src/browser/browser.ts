import { findBrowser, HOW_TO_GET_A_BROWSER, launchOptions } from "@dreamscope/fixtures/testing/browser";
import { chromium } from "@playwright/test";
import type { Section } from "../section";
import { buildStudio } from "./built-studio";
import { dropRows, firstLoadRows } from "./opening";
import { queryRows } from "./querying";
import { scrubRows } from "./scrubbing";
import { stepRows } from "./stepping";

export const browser: Section = {
  name: "browser",
  title: "In the browser",
  async *run(settings) {
    if (!findBrowser()) return settings.note(HOW_TO_GET_A_BROWSER);
    settings.note("Building the studio.");
    const built = buildStudio();
    const setting = { browser: await chromium.launch(launchOptions()), studio: built.folder };
    try {
      yield* await firstLoadRows(setting);
      yield* await dropRows(setting, settings);
      yield* await queryRows(setting);
      for (const entities of [500, 5000]) yield* await stepRows(setting, settings, entities);
      yield* await scrubRows(setting, settings);
    } finally {
      await setting.browser.close();
      built.remove();
    }
  },
};
