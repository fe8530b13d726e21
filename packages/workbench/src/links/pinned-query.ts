import { InputError } from "@dreamscope/core";
import { describeRowCount, type LinkQuery, type PinnedResult } from "@dreamscope/evidence";
import type { QueryResult, RunQuery } from "@dreamscope/sql";
import { sha256 } from "hash-wasm";
import type { FoundData } from "./find-data";

/** A link's query comes from someone else. One that is pinned must keep to these, or nobody could re-check it. */
export const LINK_QUERY_LIMITS = { mostRows: 100_000, mostSeconds: 20, mostMegabytes: 1000 };

/** What a link can spare for rows that people read. */
const SHOWN = { rows: 10, characters: 600 };

export interface QueryVerdict {
  /** `unproved`: the data at hand is only a part of what the query was about. */
  readonly status: "holds" | "differs" | "unproved";
  readonly message: string;
}

export async function pinResult({ columns, rows, isCut }: QueryResult): Promise<PinnedResult> {
  if (isCut || rows.length > LINK_QUERY_LIMITS.mostRows)
    throw new InputError(
      `a result of over ${describeRowCount(LINK_QUERY_LIMITS.mostRows)} cannot be pinned; count or group them`,
    );
  const lines = rows.map((row) => JSON.stringify(row));
  let shown = Math.min(rows.length, SHOWN.rows);
  while (lines.slice(0, shown).join().length > SHOWN.characters) shown--;
  const hash = await sha256([JSON.stringify(columns), ...lines.sort()].join("\n"));
  return { columns, count: rows.length, rows: rows.slice(0, shown), hash };
}

/** Everything that the link shows of the result must be so, and not only its hash. */
async function isSameResult(pinned: PinnedResult, actual: QueryResult): Promise<boolean> {
  if (actual.isCut || actual.rows.length !== pinned.count) return false;
  const { columns, hash } = await pinResult(actual);
  const lines = actual.rows.map((row) => JSON.stringify(row));
  const takeRow = (row: unknown[]): boolean => {
    const at = lines.indexOf(JSON.stringify(row));
    return at >= 0 && lines.splice(at, 1).length > 0;
  };
  return (
    hash === pinned.hash &&
    JSON.stringify(columns) === JSON.stringify(pinned.columns) &&
    pinned.rows.every(takeRow)
  );
}

/** Runs a link's query again. `runQuery` must be over `found`'s recording. */
export async function checkQuery(
  { sql, result }: Required<LinkQuery>,
  { match }: Pick<FoundData, "match">,
  runQuery: RunQuery,
): Promise<QueryVerdict> {
  const pinned = describeRowCount(result.count);
  if (match === "slice" || match === "continued") {
    const why =
      match === "slice"
        ? "a slice holds only some of the events"
        : "the session went on after the link was made";
    return { status: "unproved", message: `the query's ${pinned} cannot be proved: ${why}` };
  }
  try {
    const actual = await runQuery(sql, LINK_QUERY_LIMITS);
    if (await isSameResult(result, actual))
      return { status: "holds", message: `the query gives its ${pinned}` };
    const count = `${actual.isCut ? "over " : ""}${describeRowCount(actual.rows.length)}`;
    return {
      status: "differs",
      message: `the query was pinned with ${pinned}, but gives ${count === pinned ? "other values" : count}`,
    };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { status: "differs", message: `the query could not be run: ${error.reason}` };
  }
}
