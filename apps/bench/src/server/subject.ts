// Each server runs in a process of its own, apart from its load, and tells its parent its address.
import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import {
  LiveSession,
  LOOPBACK,
  openStore,
  socketFeed,
  startLibrary,
  startLocalServer,
} from "@dreamscope/server";

function report(message: string): never {
  throw new Error(message);
}

const SUBJECTS = {
  /** One file by range, with no routing, guard or token. */
  async bare(path: string): Promise<string> {
    const { size } = await stat(path);
    const server = createServer((request, response) => {
      const [start = 0, end = size - 1] = request.headers.range?.match(/\d+/g)?.map(Number) ?? [];
      response.writeHead(206, {
        "Content-Length": end - start + 1,
        "Content-Range": `bytes ${start}-${end}/${size}`,
      });
      createReadStream(path, { start, end }).pipe(response);
    });
    await new Promise<void>((resolve) => server.listen(0, LOOPBACK, resolve));
    return `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`;
  },

  async library(folder: string): Promise<string> {
    const store = await openStore(folder, {});
    const token = process.env.DREAMSCOPE_TOKEN;
    return (await startLibrary({ host: LOOPBACK, port: 0, store, token, uploadLimit: 2 ** 32, report })).url;
  },

  async live(folder: string): Promise<string> {
    const live = await LiveSession.start({
      feed: socketFeed(),
      path: join(folder, "live.mcap"),
      warn: report,
    });
    return (await startLocalServer({ port: 0, studio: folder, live, report })).url;
  },
};

export interface Usage {
  /** Resident bytes, after a collection. */
  readonly memory: number;
  /** Milliseconds of processor time so far, on all threads. */
  readonly time: number;
}

export type SubjectName = keyof typeof SUBJECTS;

process.on("disconnect", () => process.exit());
process.on("message", () => {
  const { user, system } = process.cpuUsage();
  globalThis.gc?.();
  process.send?.({ memory: process.memoryUsage.rss(), time: (user + system) / 1000 } satisfies Usage);
});
process.send?.(await SUBJECTS[process.argv[2] as SubjectName](process.argv[3] ?? ""));
