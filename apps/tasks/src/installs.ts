// Installs the package outside the checkout in each way that a user can, and then uses it as one would.
import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { launchOptions } from "@dreamscope/fixtures/testing/browser";
import { hasRealData, realData } from "@dreamscope/fixtures/testing/real-data";
import { chromium, expect } from "@playwright/test";
import { node, npm, ROOT, tool } from "./programs";
import { withStudio } from "./serve-studio";

const PROGRAM = `
import { readFileSync } from "node:fs";
import { openRecording, type State, toFrame, worldState } from "dreamscope/recording";
import { createReplay, type Delta } from "dreamscope/runtime";

const recording = await openRecording(readFileSync("input.mcap"));
const replay = createReplay();
const deltas: Delta[] = [];
replay.deltas$.subscribe((delta) => deltas.push(delta));
for await (const events of recording.read()) replay.advance(events);
const last = toFrame(recording.frames - 1);
const state: State = worldState(await recording.worldAt(last), last, await recording.timeAt(last));
// @ts-expect-error The types are real ones, so this is refused.
const sequence: string | undefined = deltas[0]?.sequence;
console.log(JSON.stringify({ state, sequence }));
`;

async function seeStudio(url: string, frames: number): Promise<void> {
  const browser = await chromium.launch(launchOptions());
  try {
    const page = await browser.newPage();
    await page.goto(url);
    const playhead = page.getByRole("slider", { name: "Playhead" });
    await expect(playhead).toHaveAttribute("aria-valuemax", String(frames - 1), { timeout: 60_000 });
  } finally {
    await browser.close();
  }
}

async function tryInstall(cwd: string, spec: string): Promise<void> {
  console.log(`Installing ${spec}`);
  mkdirSync(cwd);
  writeFileSync(join(cwd, "package.json"), JSON.stringify({ private: true, type: "module" }));
  npm(["install", "--no-audit", "--no-fund", spec], { cwd, quiet: true });

  const dreamscope = (...args: string[]): string =>
    npm(["exec", "--no", "--", "dreamscope", ...args], { cwd, quiet: true });
  const input = hasRealData
    ? ["import", realData("pcap", "training-academy.pcap")]
    : ["simulate", "run-out-and-back"];
  dreamscope(...input, "-o", "input.mcap");
  const state = JSON.parse(dreamscope("state", "input.mcap", "--json"));
  assert.ok(state.entities.length > 0, "the state has entities");

  writeFileSync(join(cwd, "program.ts"), PROGRAM);
  const nodeTypes = ["--types", "node", "--typeRoots", join(ROOT, "node_modules", "@types")];
  tool("typescript", ["program.ts", "--strict", "--module", "nodenext", "--target", "es2023", ...nodeTypes], {
    cwd,
  });
  const seen = JSON.parse(node(["program.js"], { cwd, quiet: true }));
  assert.deepEqual(seen.state, state, "the library and the command give one state");
  assert.equal(typeof seen.sequence, "number", "the replay gave deltas");

  const command = join(cwd, "node_modules", "dreamscope", "apps", "cli", "bin", "dreamscope.js");
  await withStudio(command, [join(cwd, "input.mcap")], (url) => seeStudio(url, state.frame + 1));
  console.log("The command, both imports with their types, and the studio work.");
}

export async function tryInstalls(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "dreamscope-install-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  const [{ filename }] = JSON.parse(npm(["pack", "--json", "--pack-destination", folder], { quiet: true }));
  await tryInstall(join(folder, "from-tarball"), join(folder, filename));
  await tryInstall(join(folder, "from-git"), `git+${pathToFileURL(join(ROOT, ".")).href.replace(/\/$/, "")}`);
}
