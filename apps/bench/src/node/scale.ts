import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { fileURLToPath } from "node:url";
import { crowdRecording, crowdStates, eventsLabel } from "../crowd";
import type { Row, Section, Settings } from "../section";
import { eventLogOf } from "./event-log";
import { openFile } from "./file-source";
import type { MemoryTask } from "./memory-task";
import { medianSeek } from "./seeks";

const TASK_FILE = fileURLToPath(new URL("memory-task.ts", import.meta.url));

async function seekTime(count: number): Promise<number> {
  const path = await crowdRecording(count);
  return medianSeek({ open: () => openFile(path), states: await crowdStates(count) });
}

/** The log to import is piped in as it is spelled: at 10 M events it would be a file of 3 GB. */
async function peakMemory(task: MemoryTask, count: number): Promise<number> {
  const path = await crowdRecording(count);
  const child = spawn(process.execPath, [...process.execArgv, TASK_FILE, task, path], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  const [output, [code]] = await Promise.all([
    text(child.stdout),
    once(child, "exit"),
    task === "import" ? pipeline(eventLogOf(path), child.stdin) : child.stdin.end(),
  ]);
  if (code !== 0) throw new Error(`The ${task} task failed.`);
  return Number(output);
}

async function growth(
  measure: string,
  unit: Row["unit"],
  { small, large }: Settings,
  take: (count: number) => Promise<number>,
): Promise<Row> {
  return {
    measure: `${measure}, ${eventsLabel(large)} events`,
    unit,
    baseline: { name: `ours at ${eventsLabel(small)}`, value: await take(small) },
    ours: await take(large),
    target: { timesAtMost: 1.5 },
  };
}

export const scale: Section = {
  name: "scale",
  title: "Ten times the events",
  async *run(settings) {
    settings.note("Making the large crowd takes about two minutes the first time.");
    await crowdRecording(settings.large);
    yield await growth("Seek", "ms", settings, seekTime);
    for (const task of ["view", "check", "import"] as const) {
      yield await growth(`Peak memory to ${task}`, "bytes", settings, (count) => peakMemory(task, count));
    }
    yield {
      measure: "Of each, Node and the loaded code",
      unit: "bytes",
      ours: await peakMemory("idle", settings.small),
    };
  },
};
