import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { mkdirSync } from "node:fs";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { ENTRY } from "./command";
import { test as base } from "./studio";

interface Started {
  /** The first line that it printed. */
  url: string;
  child: ChildProcessWithoutNullStreams;
}

type Start = (args: string[], env?: Record<string, string>) => Promise<Started>;

/** `command` starts the command in the test's own folder, and ends it with the test. */
export const test = base.extend<{ command: Start }>({
  command: async ({ studio: _ }, use, { outputDir }) => {
    const children: ChildProcessWithoutNullStreams[] = [];
    mkdirSync(outputDir, { recursive: true });
    await use(async (args, env) => {
      const child = spawn(process.execPath, [...ENTRY, ...args], {
        cwd: outputDir,
        env: { ...process.env, ...env },
      });
      children.push(child);
      const errors = text(child.stderr);
      for await (const url of createInterface(child.stdout)) return { url, child };
      throw new Error(await errors);
    });
    for (const child of children) child.kill("SIGKILL");
  },
});

export const OPEN = ["open", "--no-browser", "--port", "0"];
