import { join } from "node:path";
import { launchOptions } from "@dreamscope/fixtures/testing/browser";
import { chromium, type Page } from "@playwright/test";
import { COMMAND } from "../programs";
import { withStudio } from "../serve-studio";

/** What the studio kept in a browser after a note was written on each of `noted`. */
export interface BrowserStorage {
  readonly noted: readonly Noted[];
  readonly localStorage: Record<string, string>;
  /** The files of the origin's private `recordings` folder, in base64. */
  readonly recordings: Record<string, string>;
}

/** A link's fragment, or paths within the set. */
interface Noted {
  readonly open: string | string[];
  readonly note: string;
}

const CELLAR = ["0x7F7F0100.json", "0x7F7F0101.json", "capture.jsonl"].map((name) => `inputs/cellar/${name}`);
const NOTED: readonly Noted[] = [
  { open: "scenario=teleports", note: "On a scenario" },
  { open: ["inventory-rollback.mcap"], note: "On a recording" },
  { open: ["inputs/capture.pcap"], note: "On a capture" },
  { open: CELLAR, note: "On a resolve capture with dumps" },
];

/** A recent recording is copied a little after it is on screen. */
const SETTLE_MS = 2000;

async function writeNote(page: Page, url: string, set: string, { open, note }: Noted): Promise<void> {
  await page.goto("about:blank");
  await page.goto(typeof open === "string" ? `${url}#${open}` : url);
  if (typeof open !== "string")
    await page.getByLabel("Files to open").setInputFiles(open.map((path) => join(set, path)));
  await page.getByRole("tab", { name: /^Notes/ }).click();
  await page.waitForTimeout(SETTLE_MS);
  await page.getByLabel("New note").fill(note);
  await page.getByLabel("New note").press("Enter");
  await page.getByRole("list", { name: "Notes" }).getByText(note).waitFor();
}

async function privateRecordings(): Promise<Record<string, string>> {
  const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle("recordings");
  const files: Record<string, string> = {};
  for await (const key of folder.keys()) {
    const bytes = new Uint8Array(await (await (await folder.getFileHandle(key)).getFile()).arrayBuffer());
    files[key] = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  }
  return files;
}

export function fillBrowserStorage(set: string): Promise<BrowserStorage> {
  return withStudio(COMMAND, [], async (url) => {
    const browser = await chromium.launch(launchOptions());
    try {
      const page = await browser.newPage();
      for (const noted of NOTED) await writeNote(page, url, set, noted);
      const { origins } = await page.context().storageState();
      const items = origins.flatMap((origin) => origin.localStorage);
      return {
        noted: NOTED,
        localStorage: Object.fromEntries(items.map(({ name, value }) => [name, value])),
        recordings: await page.evaluate(privateRecordings),
      };
    } finally {
      await browser.close();
    }
  });
}
