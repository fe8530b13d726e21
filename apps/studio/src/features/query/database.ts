import { Database } from "@dreamscope/sql/database";
import { AsyncDuckDB, VoidLogger } from "@duckdb/duckdb-wasm";
import workerUrl from "@duckdb/duckdb-wasm/dist/duckdb-browser-eh.worker.js?url";
import engineUrl from "@duckdb/duckdb-wasm/dist/duckdb-eh.wasm?url";
import type { Run } from "../../worker/runs";

async function start(): Promise<AsyncDuckDB> {
  // DuckDB waits for ever if it cannot fetch its module, so it is given one that has arrived.
  const response = await fetch(engineUrl).catch(() => undefined);
  if (!response?.ok)
    throw new Error("The SQL engine could not be fetched. Check the connection, and run the query again.");
  const module = URL.createObjectURL(new Blob([await response.blob()], { type: "application/wasm" }));
  const duckdb = new AsyncDuckDB(new VoidLogger(), new Worker(workerUrl));
  await duckdb.instantiate(module).finally(() => URL.revokeObjectURL(module));
  return duckdb;
}

export function databaseOver({ recording, signal }: Run): Database {
  const database = new Database([{ name: recording.manifest.title, recording }], { start });
  signal.addEventListener("abort", () => void database.close());
  return database;
}
