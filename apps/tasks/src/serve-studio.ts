import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

/** Runs a serving command on a free port while the work is done, and gives it the address that was printed. */
export async function withServer<Result>(
  command: string,
  args: readonly string[],
  work: (url: string) => Promise<Result>,
): Promise<Result> {
  const server = spawn(process.execPath, [command, ...args, "--port", "0"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const ended = once(server, "exit");
  try {
    for await (const line of createInterface(server.stdout)) {
      const url = /http:\/\/\S+/.exec(line)?.[0];
      if (url) return await work(url);
    }
    throw new Error(`dreamscope ${args[0]} ended without printing an address.`);
  } finally {
    server.kill();
    await ended;
  }
}

export const withStudio = <Result>(
  command: string,
  inputs: readonly string[],
  work: (url: string) => Promise<Result>,
): Promise<Result> => withServer(command, ["open", ...inputs, "--no-browser"], work);
