import type { AsyncDuckDB } from "@duckdb/duckdb-wasm";
import pLimit from "p-limit";
import { QueryError, type QueryResult, type QuerySettings } from "../query";
import type { Column, Table, TableRequest, TableSource } from "../tables/table";
import { readTables, type Work } from "../tables/tables";
import { Engine } from "./engine";
import { queryErrorOf } from "./engine-error";

/** Up to this many events, a table is loaded whole, so that the next query finds its columns there. */
const FEW_EVENTS = 500_000;
/** A WebAssembly module can address 4 GB. */
const MOST_MEGABYTES = 3000;

export interface DatabaseSettings {
  /** Starts DuckDB in a worker. Each host knows where the engine's files are. */
  start(): Promise<AsyncDuckDB>;
  readonly mostMegabytes?: number;
}

interface Loaded {
  readonly columns: readonly Column[];
  /** Of the recordings when it was loaded: a live one grows. */
  readonly events: number;
  rows: number;
}

interface Running {
  readonly duckdb: Promise<AsyncDuckDB>;
  readonly engine: Promise<Engine>;
  readonly loaded: Map<Table, Loaded>;
}

/** Some recordings as one set of tables. The engine starts at the first query, and loads what each query reads. */
export class Database {
  private running: Running | undefined;
  private readonly oneAtATime = pLimit(1);

  constructor(
    private readonly sources: readonly TableSource[],
    private readonly settings: DatabaseSettings,
  ) {}

  /** Rejects with a `QueryError` for a mistake or a limit, and with the signal's reason on a cancel. */
  readonly query = (sql: string, settings: QuerySettings = {}): Promise<QueryResult> =>
    this.oneAtATime(() =>
      this.answer(sql, settings).catch(async (error) => {
        if (!(await this.isSound())) await this.close();
        throw error;
      }),
    );

  /** Ends the engine. A later query starts another. */
  async close(): Promise<void> {
    const { running } = this;
    this.running = undefined;
    await (await running?.duckdb.catch(() => undefined))?.terminate();
  }

  private async answer(sql: string, settings: QuerySettings): Promise<QueryResult> {
    const { signal, mostRows = Number.POSITIVE_INFINITY } = settings;
    signal?.throwIfAborted();
    const { engine: opening, loaded } = this.start();
    const engine = await opening;
    const needed = await this.limited(sql, settings, engine.plan(sql));
    await this.load(engine, loaded, needed, settings).catch((error) => {
      throw signal?.aborted ? error : queryErrorOf(error, sql);
    });
    const result = await this.limited(sql, settings, engine.run(sql, mostRows));
    const read = Object.fromEntries(needed.map(({ table }) => [table.name, loaded.get(table)?.rows ?? 0]));
    return { ...result, read };
  }

  /** After an internal error, the engine refuses every query. */
  private async isSound(): Promise<boolean> {
    const probe = this.running?.engine.then((engine) => engine.run("SELECT 1", 1));
    return (await probe?.catch(() => undefined)) !== undefined;
  }

  private start(): Running {
    if (this.running) return this.running;
    const { start, mostMegabytes = MOST_MEGABYTES } = this.settings;
    const duckdb = start();
    const engine = duckdb.then((started) => Engine.open(started, mostMegabytes));
    this.running = { duckdb, engine, loaded: new Map() };
    return this.running;
  }

  /** The engine cannot be interrupted within an expression, so a cancel or a limit ends it. */
  private async limited<Result>(
    sql: string,
    { signal, mostSeconds }: QuerySettings,
    work: Promise<Result>,
  ): Promise<Result> {
    const timeout = mostSeconds === undefined ? undefined : AbortSignal.timeout(mostSeconds * 1000);
    const stop = AbortSignal.any([signal, timeout].filter((each) => each !== undefined));
    const stopped = new Promise<void>((resolve) =>
      stop.aborted ? resolve() : stop.addEventListener("abort", () => resolve()),
    );
    const done = await Promise.race([work.then((result) => ({ result })), stopped]);
    if (done) return done.result;
    await this.close();
    signal?.throwIfAborted();
    throw new QueryError(`it ran for longer than the ${mostSeconds} s that it may take`, sql);
  }

  private async load(
    engine: Engine,
    loaded: Running["loaded"],
    needed: readonly TableRequest[],
    work: Work,
  ): Promise<void> {
    const events = this.sources.reduce((sum, { recording }) => sum + recording.eventCount, 0);
    const filling = new Map<Table, Loaded>();
    for (const { table, columns: wanted } of needed) {
      const held = loaded.get(table);
      if (held?.events === events && wanted.every((column) => held.columns.includes(column))) continue;
      const isKept = (column: Column) =>
        events <= FEW_EVENTS || wanted.includes(column) || held?.columns.includes(column);
      const columns = table.columns.filter(isKept);
      loaded.delete(table);
      filling.set(table, { columns, events, rows: 0 });
      await engine.reset({ table, columns });
    }
    const requests = [...filling].map(([table, { columns }]) => ({ table, columns }));
    // The engine stores one batch while the next is being read.
    let storing = Promise.resolve();
    try {
      for await (const batch of readTables(this.sources, requests, work)) {
        const into = filling.get(batch.table) as Loaded;
        into.rows += batch.rows[0]?.length ?? 0;
        const before = storing;
        storing = engine.append(batch, into.columns);
        storing.catch(() => undefined);
        await before;
      }
    } finally {
      await storing;
    }
    for (const [table, filled] of filling) loaded.set(table, filled);
  }
}
