import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import type { Page } from "@playwright/test";

const COMMAND = fileURLToPath(new URL("../../cli/bin/dreamscope.js", import.meta.url));

/** What the built command prints. */
export const dreamscope = (...args: string[]) =>
  execFileSync(process.execPath, [COMMAND, ...args], { encoding: "utf8", maxBuffer: 1 << 28, stdio: "pipe" });

/** The text of the file that the action makes the page save. */
export async function savedBy(page: Page, action: () => Promise<unknown>) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  return readFile(await download.path(), "utf8");
}
