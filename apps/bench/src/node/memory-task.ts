// One task in a process of its own, which prints its peak memory in bytes.
import { existsSync, readFileSync } from "node:fs";
import { runChecks } from "@dreamscope/analysis";
import { toFrame } from "@dreamscope/core";
import { recordImport } from "@dreamscope/workbench";
import { openFile } from "./file-source";

const PIXELS = 1200;
const LANES = 30;
const JUMPS = 100;
const GOLDEN_RATIO = 0.618034;
const STATUS = "/proc/self/status";

/** What the studio's worker is asked for: the whole timeline, three plots, and jumps with a few steps back. */
async function view(path: string): Promise<void> {
  const recording = await openFile(path);
  const whole = { from: 0, to: recording.frames - 1 };
  const guids = (await recording.directory()).entities.slice(0, LANES).map(({ guid }) => guid);
  await recording.activity(whole, PIXELS);
  await recording.lanes(guids, whole, PIXELS);
  for (const guid of guids.slice(1, 4)) await recording.series(guid, "drift", whole, PIXELS);
  for (let jump = 1; jump <= JUMPS; jump++) {
    const landing = Math.floor(((jump * GOLDEN_RATIO) % 1) * whole.to);
    for (let frame = landing; frame >= Math.max(0, landing - 3); frame--) {
      await recording.worldAt(toFrame(frame));
      await recording.eventsAt(toFrame(frame));
    }
  }
}

const TASKS = {
  import: () =>
    recordImport(
      { write: () => undefined },
      [{ name: "crowd.jsonl", size: null, chunks: () => process.stdin }],
      {},
    ),
  check: async (path: string) => runChecks(await openFile(path)),
  view,
  idle: async () => undefined,
};

export type MemoryTask = keyof typeof TASKS;

/** On Linux `maxRSS` starts from the parent's, so the kernel is asked for this process's own. */
function peakKibibytes(): number {
  const own = existsSync(STATUS) && readFileSync(STATUS, "utf8").match(/VmHWM:\s*(\d+)/)?.[1];
  return own ? Number(own) : process.resourceUsage().maxRSS;
}

const [task, path = ""] = process.argv.slice(2);
await TASKS[task as MemoryTask](path);
console.log(peakKibibytes() * 1024);
