import { createRequire } from "node:module";
import { Worker } from "node:worker_threads";
import type { Recording } from "@dreamscope/recording";
import type { RunQuery, TableSource } from "@dreamscope/sql";
import type { Database } from "@dreamscope/sql/database";
import { LINK_QUERY_LIMITS } from "@dreamscope/workbench";
import type { AsyncDuckDB } from "@duckdb/duckdb-wasm";

/** DuckDB's worker is written for a browser's. It also logs each error that it returns. */
const AS_WEB_WORKER = `
  const { parentPort, workerData } = require("node:worker_threads");
  globalThis.postMessage = (message, transfer) => parentPort.postMessage(message, transfer);
  console.error = console.warn = console.log = () => {};
  require(workerData);
  parentPort.on("message", (data) => globalThis.onmessage({ data }));
`;

/** The same WebAssembly engine as the studio's, so that both give the same answers. */
async function start(): Promise<AsyncDuckDB> {
  const require = createRequire(import.meta.url);
  const fileOf = (name: string): string => require.resolve(`@duckdb/duckdb-wasm/dist/${name}`);
  const thread = new Worker(AS_WEB_WORKER, {
    eval: true,
    execArgv: [],
    workerData: fileOf("duckdb-node-eh.worker.cjs"),
  });
  const worker = {
    postMessage: thread.postMessage.bind(thread),
    terminate: () => void thread.terminate(),
    addEventListener: (type: string, listener: (event: object) => void) =>
      thread.on(type, (data) =>
        listener(type === "error" ? { error: data, message: data.message } : { data }),
      ),
  };
  const { AsyncDuckDB, VoidLogger } = await import("@duckdb/duckdb-wasm");
  const duckdb = new AsyncDuckDB(
    new VoidLogger(),
    worker as unknown as ConstructorParameters<typeof AsyncDuckDB>[1],
  );
  await duckdb.instantiate(fileOf("duckdb-eh.wasm"));
  return duckdb;
}

/** The engine starts at the first query, and keeps the process alive until the database is closed. */
export async function openDatabase(
  sources: readonly TableSource[],
  mostMegabytes?: number,
): Promise<Database> {
  const { Database } = await import("@dreamscope/sql/database");
  return new Database(sources, { start, mostMegabytes });
}

export async function withDatabase<Result>(
  sources: readonly TableSource[],
  work: (database: Database) => Promise<Result>,
  mostMegabytes?: number,
): Promise<Result> {
  const database = await openDatabase(sources, mostMegabytes);
  return work(database).finally(() => database.close());
}

/** Runs each query as a link's, in an engine of its own with a link's limit on memory. */
export const linkQueriesOn =
  (recording: Recording): RunQuery =>
  (sql, settings) =>
    withDatabase(
      [{ name: recording.manifest.title, recording }],
      ({ query }) => query(sql, settings),
      LINK_QUERY_LIMITS.mostMegabytes,
    );
