import { appendFileSync, existsSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { expect, it, onTestFinished, vi } from "vitest";
import { scratch } from "../testing/recordings";
import { rotatingFeed } from "./rotating-feed";

function launcherLog() {
  const log = join(scratch(), "client.log");
  const path = (generation: number) => (generation ? `${log}.${generation}` : log);
  const stop = new AbortController();
  const parts: string[] = [];
  const warnings: string[] = [];
  async function read() {
    for await (const part of rotatingFeed(log, (text) => warnings.push(text)).parts(stop.signal)) {
      const at = parts.push("") - 1;
      for await (const bytes of part) parts[at] += Buffer.from(bytes).toString();
    }
  }
  let reading: Promise<void> | undefined;
  async function finish() {
    stop.abort();
    await reading;
    return parts;
  }
  onTestFinished(async () => void (await finish()));
  return {
    log,
    warnings,
    finish,
    follow() {
      reading = read();
    },
    write: (text: string, generation = 0) => appendFileSync(path(generation), text),
    rotate() {
      for (const from of [2, 1, 0]) if (existsSync(path(from))) renameSync(path(from), path(from + 1));
    },
    has: (...texts: string[]) =>
      vi.waitFor(() => expect(parts).toEqual(texts), { timeout: 30_000, interval: 10 }),
  };
}

it("reads the rotations that exist, oldest first, and goes on as one stream", async () => {
  const { write, rotate, follow, has, finish } = launcherLog();
  for (const generation of [0, 1, 2, 3]) write(`${generation}\n`, generation);
  follow();
  await has("3\n2\n1\n0\n");
  write("before\n");
  rotate();
  write("between\n");
  rotate();
  write("after\nunfinished");
  expect(await finish()).toEqual(["3\n2\n1\n0\nbefore\nbetween\nafter\nunfinished"]);
});

it("takes a line that is written late to a rotated file, and keeps it out of a half-written one", async () => {
  const { write, rotate, follow, has } = launcherLog();
  follow();
  write("a\n");
  rotate();
  write("b\nhalf ");
  await has("a\nb\n");
  write("late\n", 1);
  await has("a\nb\nlate\n");
  write("done\n");
  rotate();
  write("c\n");
  await has("a\nb\nlate\nhalf done\nc\n");
  write("later\n", 2);
  await has("a\nb\nlate\nhalf done\nc\nlater\n");
});

it("joins a line that a rotation cut, whichever file gets its rest", async () => {
  const { write, rotate, follow, has, finish } = launcherLog();
  follow();
  write("[position] one ");
  rotate();
  write("rest\n[position] two ");
  rotate();
  write("[objects] three\n[motion] never finished");
  await has("[position] one rest\n[objects] three\n");
  write("rest\n", 1);
  rotate();
  write("-- four\n-- five");
  expect(await finish()).toEqual([
    "[position] one rest\n[objects] three\n[position] two rest\n-- four\n[motion] never finished\n-- five",
  ]);
});

it("gives every line once and in order while the log rotates under it", async () => {
  const { write, rotate, follow, has, finish, warnings } = launcherLog();
  follow();
  let written = "";
  for (let line = 1; line <= 600; line++) {
    write(`${line}\n`);
    written += `${line}\n`;
    if (line % 60 === 0) await has(written);
    if (line % 20 === 0) rotate();
    await setImmediate();
  }
  expect(await finish()).toEqual([written]);
  expect(warnings).toEqual([]);
});

it("warns when files were dropped before it read them", async () => {
  const { write, rotate, follow, has, warnings } = launcherLog();
  write("0\n");
  follow();
  await has("0\n");
  for (let file = 1; file <= 9; file++) {
    rotate();
    write(`${file}\n`);
  }
  await has("0\n6\n7\n8\n9\n");
  expect(warnings).toEqual([expect.stringContaining("lines before client.log.3 may be missing")]);
});

it("starts a new part when the log is rewritten, without reading the rotations again", async () => {
  const { log, write, follow, has } = launcherLog();
  write("old\n", 1);
  write("first run\n");
  follow();
  await has("old\nfirst run\n");
  writeFileSync(log, "a longer second run\n");
  await has("old\nfirst run\n", "a longer second run\n");
});

it("holds back nothing of a whole line in UTF-16", async () => {
  const { write, follow, has } = launcherLog();
  write("a\0\n\0b\0");
  follow();
  await has("a\0\n\0");
});
