import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { type LocalSettings, startLocalServer } from "../local/local-server";
import { scratch } from "./recordings";

/** A local server that lasts as long as the test, with a file beside its studio that it was not given. */
export async function localServer(settings: Partial<LocalSettings> = {}) {
  const folder = scratch();
  const studio = join(folder, "studio");
  mkdirSync(join(studio, "assets"), { recursive: true });
  writeFileSync(join(studio, "index.html"), "<head></head>");
  writeFileSync(join(studio, "assets", "main.js"), "export {};");
  writeFileSync(join(folder, "private.json"), "private");
  const server = await startLocalServer({ port: 0, studio, report: () => {}, ...settings });
  onTestFinished(server.close);
  return server;
}
