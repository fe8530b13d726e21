import { Database } from "@dreamscope/sql/database";
import { AsyncDuckDB, VoidLogger } from "@duckdb/duckdb-wasm";
import workerUrl from "@duckdb/duckdb-wasm/dist/duckdb-browser-eh.worker.js?url";
import engineUrl from "@duckdb/duckdb-wasm/dist/duckdb-eh.wasm?url";
import type { Run } from "../../worker/runs";

async function start(): Promise<AsyncDuckDB> {
  const duckdb = new AsyncDuckDB(new VoidLogger(), new Worker(workerUrl));
  // DuckDB waits for ever if it cannot fetch its module, so it is given one that has arrived.
  const arrived = await fetch(engineUrl)
    .then((response) => (response.ok ? response.blob() : undefined))
    .catch(() => undefined);
  if (!arrived) {
    await duckdb.terminate();
    throw new Error("The SQL engine could not be fetched. Check the connection, and run the query again.");
  }
  const module = URL.createObjectURL(arrived.slice(0, arrived.size, "application/wasm"));
  await duckdb.instantiate(module).finally(() => URL.revokeObjectURL(module));
  return duckdb;
}

export function databaseOver({ recording, signal }: Run): Database {
  const database = new Database([{ name: recording.manifest.title, recording }], { start });
  signal.addEventListener("abort", () => void database.close());
  return database;
}
