// Processor time of the whole process, for the built command.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { processorMs } from "../captures/process-cost";
import type { Section } from "../section";
import { median } from "../statistics";

const inApps = (path: string): string => fileURLToPath(new URL(`../../../${path}`, import.meta.url));
const COMMAND = inApps("cli/bin/dreamscope.js");

const RUNS = 5;
const nodeMs = (args: readonly string[]): number => processorMs([process.execPath, ...args], RUNS);

export const startUp: Section = {
  name: "start-up",
  title: "Starting the command",
  async *run({ quick, note }) {
    if (process.platform === "win32") return note("Left out: it needs a POSIX shell.");
    execFileSync(process.execPath, [inApps("tasks/bin/task.js"), "build"], {
      stdio: ["ignore", "ignore", "inherit"],
    });
    const folder = mkdtempSync(join(tmpdir(), "dreamscope-start-up-"));
    const recording = join(folder, "teleports.mcap");
    try {
      execFileSync(process.execPath, [COMMAND, "simulate", "teleports", "-o", recording], { stdio: "pipe" });
      const subjects = [
        { measure: "`dreamscope --version`, processor time", args: ["--version"], timesAtMost: 2.5 },
        { measure: "`info` on a small recording, processor time", args: ["info", recording], timesAtMost: 5 },
      ];
      for (const { measure, args, timesAtMost } of subjects) {
        const samples = Array.from({ length: quick ? 1 : 5 }, () => ({
          bare: nodeMs(["-e", "0"]),
          ours: nodeMs([COMMAND, ...args]),
        }));
        yield {
          measure,
          unit: "ms",
          ours: median(samples.map(({ ours }) => ours)),
          baseline: { name: "`node -e 0`", value: median(samples.map(({ bare }) => bare)) },
          target: { timesAtMost },
        };
      }
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  },
};
