import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { eventToLine } from "@dreamscope/core";
import { simulate } from "@dreamscope/fixtures";
import { openRecording } from "@dreamscope/recording";
import type { Page, WebSocketRoute } from "@playwright/test";
import { expectAccessible } from "./axe";
import { integrity, pick, question, share } from "./evidence";
import { OPEN, test } from "./served";
import { expect } from "./studio";

test.use({ expectedErrors: /WebSocket connection|ERR_CONNECTION_REFUSED/ });

const HEADER = '{"format":"dreamscope-event-log","version":1,"title":"A running client","frameRate":30}\n';
const EVENTS = [...simulate("run-out-and-back", { fault: "symptom/freeze", seconds: 20 }).events];

const frames = (from: number, to: number) =>
  EVENTS.filter(({ frame }) => frame >= from && frame <= to)
    .map((event) => `${eventToLine(event)}\n`)
    .join("");

const live = (page: Page) => page.getByRole("button", { name: "Live", exact: true });
const news = (page: Page) => page.getByRole("complementary", { name: "Live session" });

test("follows a log; pauses, scrubs back and returns to live; checks as it goes", async ({
  command,
  studio,
  page,
}, info) => {
  const log = info.outputPath("client.jsonl");
  const { url } = await command([...OPEN, "--follow", log]);
  await page.goto(url);
  await expect(page.getByRole("main")).toContainText("Waiting for the client");
  await expectAccessible(page);

  writeFileSync(log, HEADER + frames(0, 10));
  await studio.shows("A running client");
  await studio.isAt(10);
  appendFileSync(log, frames(11, 30));
  await studio.isAt(30);
  await expect(live(page)).toBeVisible();
  const findings = await studio.tab(/^Findings/);
  await expect(findings).toContainText("Nothing found so far.");

  await page.keyboard.press("Space");
  await page.keyboard.press("Shift+ArrowLeft");
  await studio.isAt(20);
  appendFileSync(log, `${frames(31, 500)}not an event\n`);
  await expect(studio.playhead).toHaveAttribute("aria-valuemax", "500");
  await expect(findings.getByRole("option").first()).toContainText("symptom/freeze");
  await expect(news(page)).toContainText(/client\.jsonl.*line \d+: not a JSON object/);
  await studio.isAt(20);
  await expectAccessible(page);

  await page.keyboard.press("Shift+End");
  await studio.isAt(500);
  await expect(live(page)).toBeVisible();

  // The client starts again, and its log with it.
  writeFileSync(log, HEADER + frames(0, 40));
  await studio.isAt(541);
});

test("catches up after a lost connection, and keeps its notes when the session ends", async ({
  command,
  studio,
  page,
}) => {
  const { url, child } = await command([...OPEN, "-", "-o", "run.mcap"]);
  let route: WebSocketRoute | undefined;
  let reachable = true;
  await page.routeWebSocket(/live\/status/, (socket) => {
    route = socket;
    if (reachable) socket.connectToServer();
    else void socket.close();
  });
  child.stdin.write(HEADER + frames(0, 50));
  await page.goto(url);
  await studio.isAt(50);

  reachable = false;
  await route?.close();
  await expect(news(page)).toContainText("connection to Dreamscope is lost");
  child.stdin.write(frames(51, 200));
  reachable = true;
  await studio.isAt(200);
  await expect(news(page)).toHaveCount(0);

  await page.keyboard.press("n");
  await page.getByRole("textbox", { name: "New note" }).fill("Seen live");
  await page.keyboard.press("Enter");
  await expect(integrity(studio)).not.toContainText(/verified/i);
  child.stdin.end(frames(201, 220));
  await expect(news(page)).toContainText(/The session has ended.*run\.mcap/);
  await expect(integrity(studio)).toContainText(/verified/i);
  await expect(studio.playhead).toHaveAttribute("aria-valuemax", "220");
  await expect(page.getByRole("list", { name: "Notes" })).toContainText("Seen live");
});

test("a note and a link outlast a tab that closes before the session ends", async ({
  command,
  studio,
  page,
}, info) => {
  const { url, child } = await command([...OPEN, "-", "-o", "run.mcap"]);
  child.stdin.write(HEADER + frames(0, 50));
  await page.goto(url);
  await studio.isAt(50);
  await expect(integrity(studio)).toBeVisible();
  await page.keyboard.press("n");
  await page.getByRole("textbox", { name: "New note" }).fill("Seen live");
  await page.keyboard.press("Enter");
  const { dialog, link } = await share(studio);
  await dialog.getByLabel("1 note from the timeline").uncheck();
  const embedded = await link();
  await page.goto("about:blank");
  child.stdin.end(frames(51, 80));
  const file = info.outputPath("run.mcap");
  await expect.poll(async () => (await openRecording(readFileSync(file))).finished).toBe(true);

  await page.goto(embedded);
  await expect(integrity(studio)).toHaveText("Embedded slice only");
  await page.getByRole("button", { name: "Check against the recording" }).click();
  await pick(question(studio).getByRole("button", { name: "Choose files" }), file);
  await expect(integrity(studio)).toContainText("Verified");
  await expect(page.getByRole("list", { name: "Notes" })).toContainText("Seen live");
});
