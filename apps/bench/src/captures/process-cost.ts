// Node cannot ask what a child process cost, so the shell's `times` does.
import { execFileSync } from "node:child_process";

/**
 * Milliseconds of processor time, for the whole process and all its threads. `times` counts in steps of 10 ms,
 * so a short command needs several runs, of which this is the mean.
 */
export function processorMs(command: readonly string[], runs = 1): number {
  const script = `${'"$@" > /dev/null 2>&1 && '.repeat(runs)}times`;
  const output = execFileSync("sh", ["-c", script, "sh", ...command], {
    encoding: "utf8",
  });
  const [, ofChildren = ""] = output.split("\n");
  const userAndSystem = [...ofChildren.matchAll(/(\d+)m([\d.,]+)s/g)].map(
    ([, minutes, seconds = ""]) => Number(minutes) * 60 + Number(seconds.replace(",", ".")),
  );
  if (userAndSystem.length !== 2) throw new Error(`The shell's times printed ${output}`);
  return (userAndSystem.reduce((sum, seconds) => sum + seconds) * 1000) / runs;
}

/** On Linux `maxRSS` starts from the parent's, so the kernel is asked for this process's own. */
const REPORT_PEAK = `
  import { existsSync, readFileSync } from "node:fs";
  const status = () => (existsSync("/proc/self/status") ? readFileSync("/proc/self/status", "utf8") : "");
  process.on("exit", () => console.log(/VmHWM:\\s*(\\d+)/.exec(status())?.[1] ?? process.resourceUsage().maxRSS));
`;

/** The greatest resident size of a Node program that prints nothing itself. */
export function peakBytes(args: readonly string[]): number {
  const hook = `data:text/javascript,${encodeURIComponent(REPORT_PEAK)}`;
  return (
    1024 *
    Number(execFileSync(process.execPath, ["--import", hook, ...args], { encoding: "utf8", stdio: "pipe" }))
  );
}
