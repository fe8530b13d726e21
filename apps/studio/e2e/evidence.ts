import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { toFrame, toGuid } from "@dreamscope/core";
import { DEFAULT_VIEW, encodeLink, type Link, takePin } from "@dreamscope/evidence";
import { simulate } from "@dreamscope/fixtures";
import { bytesSource, writeRecording } from "@dreamscope/recording";
import { makeLink, openableFrom, openInputs, pinSourceOf } from "@dreamscope/workbench";
import type { BrowserContext, BrowserContextOptions, Locator } from "@playwright/test";
import { test as base, expect, Studio } from "./studio";

export const COURIER = toGuid(0x50000002);

export async function recordingOf(seed = 1, seconds = 20): Promise<Buffer> {
  const { manifest, events } = simulate("run-out-and-back", { seed, seconds });
  return Buffer.from(await writeRecording([...events], manifest));
}

export const fileOf = (name: string, buffer: Buffer) => ({
  name,
  buffer,
  mimeType: "application/octet-stream",
});

/** A link to the courier at frame 400 with its x pinned, made without the studio. */
export async function linkTo(bytes: Buffer, url?: string) {
  const opened = await openInputs([await openableFrom(bytesSource(bytes, "run.mcap"))]);
  const frame = toFrame(400);
  const pin = await takePin(pinSourceOf(opened.recording), {
    frame,
    subject: { kind: "entity", guid: COURIER },
    path: "body.x",
  });
  const view = { ...DEFAULT_VIEW, frame, entity: COURIER, note: "It snaps here" };
  const link = await makeLink(opened, { url, bytes: bytes.length }, { view, pins: [pin], notes: [] });
  return { link, recording: opened.recording };
}

export const addressOf = (link: Link) => `./#${encodeLink(link)}`;

export const integrity = ({ page }: Studio) => page.getByRole("status", { name: /^Integrity/ });
export const banner = ({ page }: Studio) => page.getByRole("complementary", { name: "From the link" });
export const question = ({ page }: Studio) => page.getByRole("dialog", { name: "This link needs its data" });

export async function pick(button: Locator, files: Parameters<Studio["choose"]>[0]) {
  const [chooser] = await Promise.all([button.page().waitForEvent("filechooser"), button.click()]);
  await chooser.setFiles(files);
}

export async function saved(button: Locator, path: string) {
  const [download] = await Promise.all([
    button.page().waitForEvent("download", { timeout: 100_000 }),
    button.click(),
  ]);
  await download.saveAs(path);
  return path;
}

export async function pin({ page }: Studio, label: string) {
  const button = page.getByRole("button", { name: `Pin ${label}`, exact: true }).first();
  await button.press("Enter");
  await expect(button).toHaveAttribute("aria-pressed", "true");
}

export async function share({ page }: Studio) {
  await page.getByRole("button", { name: "Evidence link" }).click();
  const dialog = page.getByRole("dialog", { name: /^Share frame/ });
  const result = dialog.getByRole("region", { name: "The link" });
  async function link() {
    await expect(result).toHaveAttribute("aria-busy", "false");
    return result.getByLabel("Evidence link").inputValue();
  }
  return { dialog, link, button: (name: string) => dialog.getByRole("button", { name }) };
}

type Answer = (request: IncomingMessage, response: ServerResponse) => unknown;

/** Serves one file as a static host would, and keeps what it was asked. */
export function staticFile(bytes: Buffer, { cors = true, ranges = true } = {}) {
  const asked: { url?: string; range?: string }[] = [];
  const answer: Answer = ({ url, headers: { range } }, response) => {
    asked.push({ url, range });
    if (cors) response.setHeader("Access-Control-Allow-Origin", "*");
    const [from, to] = (ranges && range?.match(/\d+/g)?.map(Number)) || [];
    if (from === undefined) return response.setHeader("Content-Length", bytes.length).end(bytes);
    const part = bytes.subarray(from, (to ?? bytes.length) + 1);
    return response
      .writeHead(206, { "Content-Range": `bytes ${from}-${from + part.length - 1}/${bytes.length}` })
      .end(part);
  };
  return { asked, answer };
}

interface Fixtures {
  /** Starts a server on another origin, and gives that origin. */
  host: (answer: Answer) => Promise<string>;
  /** Opens an address in a clean browser profile. */
  stranger: (address: string, options?: BrowserContextOptions) => Promise<Studio>;
}

export const test = base.extend<Fixtures>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  host: async ({}, use) => {
    const servers: ReturnType<typeof createServer>[] = [];
    await use(async (answer) => {
      const server = createServer(answer).listen(0, "127.0.0.1");
      servers.push(server);
      await once(server, "listening");
      return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    });
    for (const server of servers) server.close().closeAllConnections();
  },
  stranger: async ({ browser, expectedErrors }, use) => {
    const contexts: BrowserContext[] = [];
    const errors: string[] = [];
    await use(async (address, options) => {
      const context = await browser.newContext(options);
      contexts.push(context);
      context.on("weberror", (error) => errors.push(error.error().message));
      context.on("console", (message) => message.type() === "error" && errors.push(message.text()));
      const page = await context.newPage();
      await page.goto(address);
      return new Studio(page);
    });
    for (const context of contexts) await context.close();
    expect(errors.filter((error) => !expectedErrors.test(error))).toEqual([]);
  },
});
