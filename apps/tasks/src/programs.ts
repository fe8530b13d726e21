import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../../", import.meta.url));
export const COMMAND = join(ROOT, "apps", "cli", "bin", "dreamscope.js");

export interface Settings {
  readonly cwd?: string;
  readonly env?: Record<string, string>;
  /** Keeps the output back unless the program fails. */
  readonly quiet?: boolean;
}

/** Runs a script with this Node and no shell, which works the same on Windows. A failure ends the task. */
export function node(args: readonly string[], { cwd = ROOT, env, quiet }: Settings = {}): string {
  const result = spawnSync(process.execPath, args, {
    cwd,
    env: { ...process.env, TURBO_TELEMETRY_DISABLED: "1", TURBO_NO_UPDATE_NOTIFIER: "1", ...env },
    stdio: quiet ? "pipe" : "inherit",
    encoding: "utf8",
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  if (result.status === 0) return result.stdout ?? "";
  if (quiet) console.error(result.stdout + result.stderr);
  return process.exit(result.status ?? 1);
}

/** Runs the program of an installed package. */
export function tool(name: string, args: readonly string[], settings?: Settings): string {
  const folder = join(ROOT, "node_modules", name);
  const { bin }: { bin: string | Record<string, string> } = JSON.parse(
    readFileSync(join(folder, "package.json"), "utf8"),
  );
  const [script = ""] = typeof bin === "string" ? [bin] : Object.values(bin);
  return node([join(folder, script), ...args], settings);
}

export function npm(args: readonly string[], settings?: Settings): string {
  const script = process.env.npm_execpath;
  if (!script) throw new Error("Run this task through npm.");
  return node([script, ...args], settings);
}
