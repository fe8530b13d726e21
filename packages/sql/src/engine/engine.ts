// One running DuckDB. It has each table twice. The schema `blank` holds them empty, so that a query can be planned
// there, and its plan says which tables and columns to load. In `main`, each is a view of what has been loaded.
import type { AsyncDuckDB, AsyncDuckDBConnection } from "@duckdb/duckdb-wasm";
import { QueryError, type QueryResult } from "../query";
import {
  type Column,
  quoted,
  RECORDING_COLUMN,
  type RowBatch,
  sqlTypeOf,
  type TableRequest,
} from "../tables/table";
import { TABLES } from "../tables/tables";
import { MACROS, VIEWS } from "../tables/views";
import { arrowBatch } from "./arrow-batch";
import { queryErrorOf } from "./engine-error";
import { isUnreadable, jsonValue } from "./result-values";

const SETTINGS = [
  "errors_as_json = true",
  // It would drop the scans of empty tables from a plan.
  "disabled_optimizers = 'statistics_propagation'",
  "temp_directory = ''",
  "autoinstall_known_extensions = false",
  "autoload_known_extensions = false",
  "enable_external_access = false",
  "lock_configuration = true",
];

const EXPLAIN = "EXPLAIN (FORMAT JSON) ";

interface PlanNode {
  readonly children: readonly PlanNode[];
  readonly extra_info?: { readonly Table?: string };
}

const literal = (text: string): string => `'${text.replaceAll("'", "''")}'`;
const allOf = (columns: readonly Column[]): Column[] => [RECORDING_COLUMN, ...columns];
const definitionOf = (columns: readonly Column[]): string =>
  allOf(columns)
    .map(({ name, layout }) => `${quoted(name)} ${sqlTypeOf(layout)}`)
    .join(", ");

function viewOf({ table, columns }: TableRequest, from: string): string {
  const selected = table.columns.map((column) =>
    columns.includes(column)
      ? quoted(column.name)
      : `NULL::${sqlTypeOf(column.layout)} AS ${quoted(column.name)}`,
  );
  return `CREATE OR REPLACE VIEW main.${quoted(table.name)} AS SELECT recording, ${selected.join(", ")} FROM ${from}.${quoted(table.name)}`;
}

const scansIn = (node: PlanNode): PlanNode[] => [
  ...(node.extra_info?.Table ? [node] : []),
  ...node.children.flatMap(scansIn),
];

export class Engine {
  private constructor(
    private readonly planner: AsyncDuckDBConnection,
    private readonly runner: AsyncDuckDBConnection,
  ) {}

  static async open(duckdb: AsyncDuckDB, mostMegabytes: number): Promise<Engine> {
    await duckdb.open({ query: { castDecimalToDouble: true } });
    const [planner, runner] = [await duckdb.connect(), await duckdb.connect()];
    const views = VIEWS.map(({ name, sql }) => `CREATE VIEW ${quoted(name)} AS ${sql}`);
    const blank = TABLES.map(
      ({ name, columns }) => `CREATE TABLE ${quoted(name)} (${definitionOf(columns)})`,
    );
    await planner.query(
      [
        "CREATE SCHEMA blank",
        "CREATE SCHEMA loaded",
        MACROS,
        "USE blank",
        ...blank,
        ...views,
        "SET errors_as_json = true",
      ].join(";"),
    );
    await runner.query(
      [
        ...TABLES.map((table) => viewOf({ table, columns: table.columns }, "blank")),
        ...views,
        ...[`memory_limit = '${mostMegabytes}MB'`, ...SETTINGS].map((setting) => `SET ${setting}`),
      ].join(";"),
    );
    return new Engine(planner, runner);
  }

  /** The tables and columns that the query reads. Throws a `QueryError` unless it is one sound SELECT. */
  async plan(sql: string): Promise<TableRequest[]> {
    // `query` refuses all but one SELECT, before anything runs. It loses the place of a mistake, which EXPLAIN keeps.
    const refusal = await this.planner.query(`DESCRIBE FROM query(${literal(sql)})`).then(
      () => undefined,
      (error) => queryErrorOf(error, sql),
    );
    if (refusal?.reason.includes("one SELECT")) throw refusal;
    const explained = await this.explain(sql);
    if (refusal) throw refusal;
    const scans = explained.flatMap(scansIn);
    return TABLES.flatMap((table) => {
      const own = scans.filter(({ extra_info }) => extra_info?.Table === table.name);
      const words = new Set(own.flatMap(({ extra_info }) => JSON.stringify(extra_info).match(/\w+/g) ?? []));
      return own.length > 0 ? [{ table, columns: table.columns.filter(({ name }) => words.has(name)) }] : [];
    });
  }

  /** Empties the table, and gives it room for these columns. */
  async reset(request: TableRequest): Promise<void> {
    const create = `CREATE OR REPLACE TABLE loaded.${quoted(request.table.name)} (${definitionOf(request.columns)})`;
    await this.runner.query(`${create};${viewOf(request, "loaded")}`);
  }

  append({ table, rows }: RowBatch, columns: readonly Column[]): Promise<void> {
    const into = { schema: "loaded", name: table.name, create: false };
    return this.runner.insertArrowFromIPCStream(arrowBatch(allOf(columns), rows), into);
  }

  /** Only for a query that `plan` has taken. */
  async run(sql: string, mostRows: number): Promise<Omit<QueryResult, "read">> {
    const rows: unknown[][] = [];
    try {
      const result = await this.runner.send(sql, true);
      await result.open();
      const { fields } = result.schema;
      const unreadable = fields.find(({ type }) => isUnreadable(type));
      if (unreadable)
        throw new QueryError(
          `the column ${quoted(unreadable.name)} has a type that a result cannot hold: cast it to VARCHAR`,
          sql,
        );
      for await (const batch of result) {
        const columns = fields.map(({ type }, at) =>
          Array.from(batch.getChildAt(at) ?? [], (value) => jsonValue(type, value)),
        );
        for (let at = 0; at < batch.numRows; at++) rows.push(columns.map((values) => values[at]));
        if (rows.length > mostRows) break;
      }
      return {
        columns: fields.map(({ name }) => name),
        rows: rows.slice(0, mostRows),
        isCut: rows.length > mostRows,
      };
    } catch (error) {
      throw error instanceof QueryError ? error : queryErrorOf(error, sql, "");
    }
  }

  private async explain(sql: string): Promise<PlanNode[]> {
    try {
      // A prepared statement is only ever one statement.
      const statement = await this.planner.prepare(EXPLAIN + sql);
      const plan = await statement.query().finally(() => statement.close());
      return JSON.parse(plan.getChild("explain_value")?.get(0));
    } catch (error) {
      throw queryErrorOf(error, sql, EXPLAIN);
    }
  }
}
