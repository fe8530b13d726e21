import { fork } from "node:child_process";
import { once } from "node:events";
import type { SubjectName, Usage } from "./subject";

export const TOKEN = "benchmark";

export interface Subject {
  readonly url: string;
  usage(): Promise<Usage>;
}

/** The server lasts as long as `use` does. */
export async function withSubject<Result>(
  name: SubjectName,
  path: string,
  use: (subject: Subject) => Promise<Result>,
): Promise<Result> {
  const child = fork(new URL("subject.ts", import.meta.url), [name, path], {
    execArgv: ["--import", import.meta.resolve("tsx"), "--expose-gc"],
    env: { ...process.env, DREAMSCOPE_TOKEN: TOKEN },
  });
  const exited = once(child, "exit");
  const died = exited.then(() => Promise.reject(new Error(`The ${name} server stopped.`)));
  const answer = async <Value>(): Promise<Value> => (await Promise.race([once(child, "message"), died]))[0];
  try {
    const url = await answer<string>();
    const usage = (): Promise<Usage> => {
      child.send("usage");
      return answer();
    };
    return await Promise.race([use({ url, usage }), died]);
  } finally {
    child.kill();
    await exited;
  }
}
