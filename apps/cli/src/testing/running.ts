import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { createInterface } from "node:readline";
import { onTestFinished } from "vitest";
import { start } from "./run";

/** A stand-in for the built studio, as the variable that names it. */
export function studioAt(page: string) {
  writeFileSync(page, "<head></head>");
  return { DREAMSCOPE_STUDIO: dirname(page) };
}

/** Starts a command that serves, for the length of the test, and waits for its address. */
export async function running(args: string[], options: Parameters<typeof start>[1]) {
  const child = start(args, options);
  const closed = once(child, "close");
  onTestFinished(async () => void (child.kill("SIGKILL") && (await closed)));
  let stderr = "";
  child.stderr.on("data", (text) => {
    stderr += text;
  });
  async function stop(signal: NodeJS.Signals) {
    child.kill(signal);
    return (await closed)[0] as number | null;
  }
  for await (const url of createInterface(child.stdout)) return { url, child, stop, stderr: () => stderr };
  await closed;
  throw new Error(stderr);
}
