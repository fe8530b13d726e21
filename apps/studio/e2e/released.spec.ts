import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { decodeLink } from "@dreamscope/evidence";
import type { Page } from "@playwright/test";
import { banner, integrity, pick, question, test } from "./evidence";
import { expect } from "./studio";

const RELEASED = fileURLToPath(new URL("../../../fixtures/released", import.meta.url));
const VERSIONS = readdirSync(RELEASED).filter((name) => /^\d/.test(name));

interface BrowserStorage {
  noted: { open: string | string[]; note: string }[];
  localStorage: Record<string, string>;
  recordings: Record<string, string>;
}

/** On a page of the studio's origin that runs no studio, which would sweep away the files as they are written. */
async function restore(page: Page, storage: BrowserStorage) {
  await page.route("**/blank", (route) => route.fulfill({ contentType: "text/html", body: "" }));
  await page.goto("./blank");
  await page.evaluate(async ({ localStorage: items, recordings }) => {
    for (const [key, value] of Object.entries(items)) localStorage.setItem(key, value);
    const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle("recordings", {
      create: true,
    });
    for (const [key, base64] of Object.entries(recordings)) {
      const file = await (await folder.getFileHandle(key, { create: true })).createWritable();
      await file.write(Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0)));
      await file.close();
    }
  }, storage);
}

for (const version of VERSIONS) {
  const path = (name: string) => join(RELEASED, version, name);
  const read = (name: string) => readFileSync(path(name), "utf8");
  const firstLinkIn = (name: string) => new URL(read(name).split("\n")[0] ?? "").hash;

  test(`what ${version} left in the browser opens: each recent recording and each note`, async ({
    studio,
    page,
  }) => {
    const storage: BrowserStorage = JSON.parse(read("browser-storage.json"));
    const recents: { id: string; title: string }[] = JSON.parse(
      storage.localStorage["dreamscope.recents"] ?? "",
    );
    const notes = page.getByRole("list", { name: "Notes" }).getByRole("listitem");
    await restore(page, storage);
    await studio.open("scenario=projectile");
    await expect(await studio.tab(/^Notes/)).toContainText("No notes yet");

    const onRecents = [];
    for (const { id, title } of recents) {
      await page.getByRole("button", { name: /^Open/ }).first().click();
      await page.getByRole("region", { name: "Recent" }).getByText(title, { exact: true }).click();
      await expect(integrity(studio)).toHaveText(`Verified ${id.slice(0, 8)}`);
      await studio.tab(/^Notes/);
      onRecents.push((await notes.getByRole("paragraph").innerText()).trim());
    }
    const onFiles = storage.noted.filter(({ open }) => Array.isArray(open));
    expect(onRecents.sort()).toEqual(onFiles.map(({ note }) => note).sort());

    for (const { open, note } of storage.noted) {
      if (typeof open === "string") await studio.open(open);
      else await studio.choose(open.map(path));
      await expect(async () => {
        await studio.tab(/^Notes/);
        await expect(notes).toHaveText([new RegExp(note)], { timeout: 2000 });
      }).toPass();
    }
  });

  test(`${version}'s links to a scenario and to raw inputs are verified`, async ({ studio, page }) => {
    async function expectVerified(hash: string) {
      const { view, pins } = decodeLink(hash).link;
      await expect(integrity(studio)).toContainText("Verified");
      await expect(banner(studio)).toContainText(`${pins.length} of ${pins.length} pin`);
      await studio.isAt(view.frame);
    }
    const [scenario, raw] = [firstLinkIn("scenario-links.txt"), firstLinkIn("input-links.txt")];
    await page.goto(`./${scenario}`);
    await expectVerified(scenario);

    await page.goto("about:blank");
    await page.goto(`./${raw}`);
    const files = decodeLink(raw).link.data.inputs?.map(({ name }) => path(join("inputs", name))) ?? [];
    await pick(question(studio).getByRole("button", { name: "Choose files" }), files);
    await expectVerified(raw);
  });
}
