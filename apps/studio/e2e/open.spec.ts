import { input } from "./command";
import { OPEN, test } from "./served";
import { expect } from "./studio";

test("opens the files that it was given, by byte range, and again after a reload", async ({
  command,
  studio,
  page,
}) => {
  const { url } = await command([...OPEN, input("probe.log"), input("cellar/0x7F7F0100.json")]);
  const statuses: number[] = [];
  page.on(
    "response",
    (response) => response.url().includes("/recordings/") && statuses.push(response.status()),
  );
  await page.goto(url);
  await studio.shows("probe.log");
  expect(new Set(statuses)).toEqual(new Set([206]));
  await studio.goTo(3);
  await expect(page).toHaveURL(/frame=3/);
  await page.reload();
  await studio.isAt(3);
  await expect(page.getByRole("status", { name: /^Integrity/ })).toContainText(/verified/i);
});

test("opens a link that was made on another origin, and asks that origin for nothing", async ({
  command,
  studio,
  page,
}) => {
  const { url } = await command([...OPEN, "https://studio.invalid/tools/#scenario=teleports&frame=77"]);
  const hosts = new Set<string>();
  page.on("request", (request) => hosts.add(new URL(request.url()).host));
  await page.goto(url);
  await studio.isAt(77);
  expect([...hosts].filter(Boolean)).toEqual([new URL(url).host]);
});

test("opens a link on the file that is given beside it", async ({ command, studio, page }) => {
  const link = await command([
    "link",
    input("probe.log"),
    "--frame",
    "2",
    "--base-url",
    "https://studio.invalid/",
  ]);
  const { url } = await command([...OPEN, link.url, input("probe.log")]);
  await page.goto(url);
  await studio.isAt(2);
  await expect(page.getByRole("status", { name: /^Integrity/ })).toContainText(/verified/i);
});
