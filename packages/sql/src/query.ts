import { InputError } from "@dreamscope/core";
import type { Work } from "./tables/tables";

export interface QueryResult {
  readonly columns: string[];
  /** JSON values, with null for unknown. */
  readonly rows: unknown[][];
  /** True if there were more rows than `mostRows`. */
  readonly isCut: boolean;
  /** The tables that the query read, and how many rows each has. */
  readonly read: Record<string, number>;
}

export interface QuerySettings extends Work {
  readonly mostRows?: number;
  /** For the query itself, once its tables are loaded. */
  readonly mostSeconds?: number;
}

export type RunQuery = (sql: string, settings?: QuerySettings) => Promise<QueryResult>;

/** A mistake in a query, or a limit that it ran into. */
export class QueryError extends InputError {
  /** `offset` counts the query's characters up to the mistake, under which the message puts a caret. */
  constructor(
    reason: string,
    readonly sql: string,
    readonly offset?: number,
    file?: string,
  ) {
    const lines = sql.slice(0, offset).split("\n");
    const place = `line ${lines.length}, column ${(lines.at(-1)?.length ?? 0) + 1}`;
    super(reason, { file: file ?? "the query", place: offset === undefined ? undefined : place });
    if (offset === undefined) return;
    const before = lines.at(-1) ?? "";
    const line = (before + sql.slice(offset).replace(/\r?\n.*/s, "")).replaceAll("\t", " ");
    this.message += `\n  ${line}\n  ${" ".repeat(before.length)}^`;
  }

  in(file: string): QueryError {
    return new QueryError(this.reason, this.sql, this.offset, file);
  }
}

/** A value as a table for people shows it, and as CSV holds it. */
export const cellOf = (value: unknown): string | number | boolean | null =>
  typeof value === "object" && value !== null
    ? JSON.stringify(value)
    : (value as string | number | boolean | null);
