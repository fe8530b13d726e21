import { spawn } from "node:child_process";
import { once } from "node:events";
import { createReadStream } from "node:fs";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { fileURLToPath } from "node:url";
import { importInputs } from "@dreamscope/importers";
import { openableFrom, recordImport } from "@dreamscope/workbench";
import { cachedFile } from "../cache";
import { fileSource } from "../node/file-source";
import type { MemoryTask } from "../node/memory-task";
import { race } from "../node/timing";
import type { Section } from "../section";
import { busyLog } from "./busy-log";

const ROUNDS = 3;
const MEGABYTE = 1e6;
const TASK_FILE = fileURLToPath(new URL("../node/memory-task.ts", import.meta.url));
const BASELINE = "`readline` and one regular expression";

/** What a script would take from each line: every value of an update. */
const UPDATE =
  /^\[position\] t=(\S+) s=(\S+) update (\w+) "(.*)" seq=(\d+)\/(\d+)\/(\d+)\/(\d+) ground=(\w+) (.+?) server=(\w+) \((\S+), (\S+), (\S+)\) body=(\w+) \((\S+), (\S+), (\S+)\) -> (\w+) \((\S+), (\S+), (\S+)\) gap=(\S+) -> (\S+) m player=(\S+) m$/;

async function matchLines(path: string): Promise<number> {
  let updates = 0;
  const lines = createInterface({ input: createReadStream(path), crlfDelay: Number.POSITIVE_INFINITY });
  lines.on("line", (line) => {
    if (UPDATE.exec(line)) updates++;
  });
  await once(lines, "close");
  return updates;
}

async function countRoutes(path: string): Promise<number> {
  let routes = 0;
  const { warnings } = await importInputs([await openableFrom(fileSource(path))], {
    options: {},
    emit({ type }) {
      if (type === "route") routes++;
    },
  });
  if (warnings.length > 0) throw new Error(warnings.join("\n"));
  return routes;
}

/** The log is piped in as it is made, and is never a file. */
async function peakMemory(bytes: number): Promise<number> {
  const child = spawn(process.execPath, [...process.execArgv, TASK_FILE, "import" satisfies MemoryTask], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  const [output, [code]] = await Promise.all([
    text(child.stdout),
    once(child, "exit"),
    pipeline(busyLog(bytes), child.stdin),
  ]);
  if (code !== 0) throw new Error("The import failed.");
  return Number(output);
}

export const openacLog: Section = {
  name: "openac",
  title: "OpenAC's log",
  async *run({ quick }) {
    const megabytes = quick ? 10 : 100;
    const path = await cachedFile(`openac-${megabytes}.log`, (sink) => {
      for (const part of busyLog(megabytes * MEGABYTE)) sink.write(part);
    });
    if ((await countRoutes(path)) !== (await matchLines(path))) throw new Error("The import lost an update.");
    const record = async (): Promise<string> =>
      recordImport({ write: () => undefined }, [await openableFrom(fileSource(path))], {});
    const [ours, value] = await race(ROUNDS, record, () => matchLines(path));
    yield {
      measure: `Import ${megabytes} MB into a recording`,
      unit: "ms",
      ours,
      baseline: { name: BASELINE, value },
      target: { timesAtMost: 3 },
    };
    const [events, again] = await race(
      ROUNDS,
      () => countRoutes(path),
      () => matchLines(path),
    );
    yield {
      measure: "Of that, from text to events",
      unit: "ms",
      ours: events,
      baseline: { name: BASELINE, value: again },
    };
    yield {
      measure: `Peak memory to import ${10 * megabytes} MB`,
      unit: "bytes",
      baseline: { name: `ours at ${megabytes} MB`, value: await peakMemory(megabytes * MEGABYTE) },
      ours: await peakMemory(10 * megabytes * MEGABYTE),
      target: { timesAtMost: 1.5 },
    };
  },
};
