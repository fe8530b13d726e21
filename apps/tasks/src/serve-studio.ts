import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

/** Runs `dreamscope open` on a free port while the work is done, and gives it the address that was printed. */
export async function withStudio(
  command: string,
  inputs: readonly string[],
  work: (url: string) => Promise<void>,
): Promise<void> {
  const server = spawn(process.execPath, [command, "open", ...inputs, "--no-browser", "--port", "0"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const ended = once(server, "exit");
  try {
    for await (const line of createInterface(server.stdout)) {
      const url = /http:\/\/\S+/.exec(line)?.[0];
      if (url) return await work(url);
    }
    throw new Error("dreamscope open ended without printing an address.");
  } finally {
    server.kill();
    await ended;
  }
}
