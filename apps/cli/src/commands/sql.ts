import { csvLine } from "@dreamscope/analysis";
import { InputError } from "@dreamscope/core";
import { cellOf, QueryError, type QueryResult } from "@dreamscope/sql";
import { Option } from "commander";
import { eachOption } from "../each";
import { readText } from "../files";
import { type ImportFlags, importOptionsFrom } from "../import-options";
import { printAll, printJson, printNotice, printTable, withProgress } from "../output";
import { readingCommand } from "../reading-command";
import { withDatabase } from "../sql/database";
import { tableSources } from "../sql/sources";

interface Flags extends ImportFlags {
  readonly query?: string;
  readonly file?: string;
  readonly each?: boolean;
  readonly json?: boolean;
  readonly format: "table" | "csv" | "json";
}

async function* csvOf({ columns, rows }: QueryResult): AsyncIterable<string> {
  for (const row of [columns, ...rows]) yield `${csvLine(row.map(cellOf))}\n`;
}

async function printResult(result: QueryResult, format: Flags["format"]): Promise<void> {
  const { columns, rows } = result;
  if (format === "json") return printJson({ columns, rows });
  if (format === "csv") return printAll(csvOf(result));
  printTable([columns, ...rows.map((row) => row.map(cellOf))]);
  printNotice(`${rows.length.toLocaleString("en-US")} ${rows.length === 1 ? "row" : "rows"}`);
}

export const sqlCommand = readingCommand(
  "sql",
  "Run a query over the events. There is a table for each event type; SHOW TABLES lists them all.",
  'dreamscope sql session.pcap --query "SELECT name, max(jump) FROM snaps GROUP BY name"',
  "dreamscope sql captures --each --file refused-merges.sql --format csv",
)
  .addOption(new Option("--query <sql>", "one SELECT statement, in DuckDB's SQL").conflicts("file"))
  .option("--file <file>", "a file that holds the query")
  .addOption(eachOption())
  .addOption(new Option("--json", "print JSON").conflicts("format"))
  .addOption(
    new Option("--format <format>", "how to print the rows")
      .choices(["table", "csv", "json"])
      .default("table"),
  )
  .action(async (inputs: string[], flags: Flags) => {
    const sql = flags.file === undefined ? flags.query : await readText(flags.file);
    if (sql === undefined) throw new InputError("give the query with --query or --file");
    const sources = await tableSources(inputs, importOptionsFrom(flags), flags.each);
    const result = await withDatabase(sources, ({ query }) =>
      withProgress("Loading the tables", (onProgress) => query(sql, { onProgress })),
    ).catch((error) => {
      throw error instanceof QueryError && flags.file !== undefined ? error.in(flags.file) : error;
    });
    await printResult(result, flags.json ? "json" : flags.format);
  });
