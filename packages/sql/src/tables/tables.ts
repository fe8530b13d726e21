import { EVENT_TABLES, eventRows } from "./event-tables";
import { MEASURES_TABLE, measureRows } from "./measures-table";
import { SUMMARY_TABLES } from "./summary-tables";
import type { RowBatch, Table, TableRequest, TableSource } from "./table";

export const TABLES: readonly Table[] = [...SUMMARY_TABLES, MEASURES_TABLE, ...EVENT_TABLES];

export interface Work {
  readonly signal?: AbortSignal;
  /** The share done, from 0 to 1. */
  readonly onProgress?: (share: number) => void;
}

async function* rowsOfOne(
  source: TableSource,
  requests: readonly TableRequest[],
): AsyncIterable<RowBatch | number> {
  const ofEvents = requests.filter(({ table }) => EVENT_TABLES.includes(table));
  if (ofEvents.length > 0) yield* eventRows(source, ofEvents);
  for (const request of requests) {
    const { table, columns } = request;
    if (table === MEASURES_TABLE) yield* measureRows(source, request);
    const records = await SUMMARY_TABLES.find((each) => each === table)?.records(source);
    if (!records) continue;
    const own = columns.map(({ name }) => records.map((record) => record[name]));
    yield { table, rows: [records.map(() => source.name), ...own] };
  }
}

/** The rows of the requested tables, one recording after another. No batch is empty. */
export async function* readTables(
  sources: readonly TableSource[],
  requests: readonly TableRequest[],
  { signal, onProgress }: Work = {},
): AsyncIterable<RowBatch> {
  for (const [index, source] of sources.entries()) {
    for await (const next of rowsOfOne(source, requests)) {
      signal?.throwIfAborted();
      if (typeof next === "number") onProgress?.((index + Math.max(next, 0)) / sources.length);
      else if (next.rows[0]?.length) yield next;
    }
  }
}
