import { type Manifest, placeIn, toCellId, toFrame, toGuid, type WorldEvent } from "@dreamscope/core";
import { type Spacing, writeRecording } from "@dreamscope/recording";
import { expect, type Locator, type Page } from "@playwright/test";
import type { Studio } from "./studio";

export const PLAYER = toGuid(0x50000001);
export const RUNNER = toGuid(0x80000001);

export const placeAt = (x: number, z = 0) => placeIn(toCellId(0xa9b40001), { x, y: 10, z });

/** An event of the runner, unless `fields` names another entity. */
export const at = (frame: number, type: WorldEvent["type"], fields: object = {}) =>
  ({ type, frame: toFrame(frame), provenance: "simulated", guid: RUNNER, ...fields }) as WorldEvent;

export const bodyAt = (frame: number, x: number, z = 0) =>
  at(frame, "body", { place: placeAt(x, z), cause: "tick" });

/** A recording of exactly these events, as a file to choose. */
export async function recordingOf(
  events: WorldEvent[],
  manifest: Partial<Manifest> & { frames: number },
  spacing?: Partial<Spacing>,
) {
  const lists = { sources: [], assumptions: [], warnings: [] };
  const bytes = await writeRecording(
    events.toSorted((a, b) => a.frame - b.frame),
    { title: "Built", frameRate: 30, durationSeconds: null, options: {}, ...lists, ...manifest },
    spacing,
  );
  return { name: "built.dream", mimeType: "application/octet-stream", buffer: Buffer.from(bytes) };
}

/** Serves the recording by ranges, opens it, and gives the size of each answer as it is sent. */
export async function serve(studio: Studio, { buffer }: { buffer: Buffer }, view = "") {
  const sent: number[] = [];
  await studio.page.context().route("**/built.dream", (route) => {
    const [, first, last] = /(\d*)-(\d*)/.exec(route.request().headers().range ?? "0-") ?? [];
    const from = first ? Number(first) : Math.max(buffer.length - Number(last), 0);
    const body = buffer.subarray(from, first && last ? Number(last) + 1 : undefined);
    sent.push(body.length);
    const headers = { "content-range": `bytes ${from}-${from + body.length - 1}/${buffer.length}` };
    return route.fulfill({ status: 206, headers, body });
  });
  await studio.open(["url=built.dream", view].filter(Boolean).join("&"));
  return sent;
}

/** The first and last frame that the timeline or the plots show. */
export async function rangeInSight(page: Page) {
  const label = await page.getByRole("img", { name: /^In sight/ }).getAttribute("aria-label");
  return label?.replaceAll(",", "").match(/\d+/g)?.map(Number) as [number, number];
}

/** Where in the window a row has a frame. */
export async function pointAt(row: Locator, frame: number): Promise<[x: number, y: number]> {
  const box = await row.locator("[data-track]").boundingBox();
  if (!box) throw new Error("The row is not on screen.");
  const [from, to] = await rangeInSight(row.page());
  return [box.x + ((frame + 0.5 - from) / (to - from + 1)) * box.width, box.y + box.height / 2];
}

/** Points at a frame until the read-out says so, since the row's data may still be on its way. */
export async function expectReadout(row: Locator, frame: number, text: string | RegExp) {
  const page = row.page();
  await expect(async () => {
    const [x, y] = await pointAt(row, frame);
    await page.mouse.move(x, y + 1);
    await page.mouse.move(x, y);
    await expect(page.getByRole("tooltip")).toContainText(text, { timeout: 1000 });
  }).toPass({ timeout: 30_000 });
}

/** How many of the row's pixels are in a colour of the theme, within a share of its height from the top. */
export const pixelsOf = (row: Locator, token: string, share = 1) =>
  row.locator("canvas").evaluate(
    (canvas: HTMLCanvasElement, [token, share]) => {
      const hex = getComputedStyle(canvas).getPropertyValue(`--${token}`).trim();
      const colour = [1, 3, 5].map((index) => Number.parseInt(hex.slice(index, index + 2), 16));
      const data =
        canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height * share).data ?? [];
      let count = 0;
      for (let index = 0; index < data.length; index += 4) {
        if (colour.every((part, offset) => Math.abs(part - data[index + offset]) < 16)) count++;
      }
      return count;
    },
    [token, share] as const,
  );
