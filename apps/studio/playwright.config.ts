import { launchOptions } from "@dreamscope/fixtures/testing/browser";
import { defineConfig } from "@playwright/test";

const given = process.env.STUDIO_URL;
const url = given ?? "http://127.0.0.1:4796/";

export default defineConfig({
  testDir: "e2e",
  outputDir: process.env.STUDIO_RESULTS ?? "test-results",
  // Software rendering on a small machine is slow, and no test is about speed.
  timeout: 120_000,
  expect: { timeout: 30_000 },
  workers: process.env.CI ? 2 : 1,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    baseURL: url,
    actionTimeout: 30_000,
    viewport: { width: 1280, height: 720 },
    colorScheme: "dark",
    launchOptions: launchOptions(),
  },
  webServer: given
    ? undefined
    : { command: "node ../cli/bin/dreamscope.js open --no-browser --port 4796", url },
});
