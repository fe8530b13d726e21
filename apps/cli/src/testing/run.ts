import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { afterAll } from "vitest";

const file = (path: string) => fileURLToPath(new URL(path, import.meta.url));

// `npm test` builds first and tests the built command; a test run on its own takes the source.
const entry = process.env.DREAMSCOPE_BUILT
  ? [file("../../bin/dreamscope.js")]
  : [
      "--import",
      new URL("../../../../node_modules/tsx/dist/loader.mjs", import.meta.url).href,
      file("../main.ts"),
    ];

interface Options {
  cwd?: string;
  env?: Record<string, string>;
  input?: string | Uint8Array;
}

/** The program and its arguments, for a shell to run. */
export const commandLine = (args: string[]): string[] => [process.execPath, ...entry, ...args];

/** Starts the command, for one that keeps running. */
export function start(args: string[], { cwd, env }: Options = {}): ChildProcessWithoutNullStreams {
  return spawn(process.execPath, [...entry, ...args], { cwd, env: { ...process.env, ...env } });
}

/** Runs the command to its end, in a process of its own. */
export async function dreamscope(args: string[], options: Options = {}) {
  const child = start(args, options);
  child.stdin.on("error", () => {}).end(options.input);
  const [stdout, stderr, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  return { status: status as number, stdout, stderr, json: () => JSON.parse(stdout) };
}

/** Gives paths in a folder that goes when the test file ends. Call it outside a test. */
export function scratchFolder(): (...parts: string[]) => string {
  const folder = mkdtempSync(join(tmpdir(), "dreamscope-test-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return (...parts) => join(folder, ...parts);
}
