import { execFileSync, spawnSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import type { Page } from "@playwright/test";

const file = (path: string) => fileURLToPath(new URL(path, import.meta.url));

export const input = (name: string) => file(`../../../fixtures/inputs/${name}`);

// With a studio built elsewhere, nothing else need be built.
export const ENTRY = process.env.DREAMSCOPE_STUDIO
  ? ["--import", import.meta.resolve("tsx"), file("../../cli/src/main.ts")]
  : [file("../../cli/bin/dreamscope.js")];

/** What the built command prints. */
export const dreamscope = (...args: string[]) =>
  execFileSync(process.execPath, [...ENTRY, ...args], {
    encoding: "utf8",
    maxBuffer: 1 << 28,
    stdio: "pipe",
  });

/** The text of the file that the action makes the page save. */
export async function savedBy(page: Page, action: () => Promise<unknown>) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  return readFile(await download.path(), "utf8");
}

/** The command's JSON, also where it exits with 1 for a finding or a difference. */
export const jsonFrom = (...args: string[]) =>
  JSON.parse(spawnSync(process.execPath, [...ENTRY, ...args, "--json"], { encoding: "utf8" }).stdout);
