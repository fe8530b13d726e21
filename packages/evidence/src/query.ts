import { markdownTable } from "@dreamscope/core";
import { z } from "zod";
import { formatPinValue } from "./pins";

export const pinnedResultSchema = z.object({
  columns: z.array(z.string()),
  count: z.int().nonnegative(),
  /** The first few, for people to read. */
  rows: z.array(z.array(z.unknown())),
  /** A SHA-256 of the columns and all rows, in whatever order they come. */
  hash: z.string(),
});

export type PinnedResult = z.output<typeof pinnedResultSchema>;

/** With a result, it is a claim that the query gives those rows on the link's data. */
export interface LinkQuery {
  readonly sql: string;
  readonly result?: PinnedResult;
}

export const describeRowCount = (count: number): string =>
  `${count.toLocaleString("en-US")} ${count === 1 ? "row" : "rows"}`;

export const QUERY_HEADING = "This query gives";

/** How a review shows a pinned query. */
export function queryMarkdown(sql: string, { columns, count, rows }: PinnedResult): string {
  const fence = "`".repeat(Math.max(2, ...(sql.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  const first = rows.length > 0 && rows.length < count ? `, of which the table has ${rows.length}` : "";
  const blocks = [
    `${QUERY_HEADING} ${describeRowCount(count)}${first}:`,
    `${fence}sql\n${sql.trim()}\n${fence}`,
  ];
  if (rows.length > 0)
    blocks.push(
      markdownTable(
        columns,
        rows.map((row) => row.map(formatPinValue)),
      ),
    );
  return blocks.join("\n\n");
}
