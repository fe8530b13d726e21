import { messageOf } from "@dreamscope/core";
import { z } from "zod";
import { QueryError } from "../query";

const reportSchema = z.object({
  exception_type: z.string(),
  exception_message: z.string(),
  /** In bytes of UTF-8. */
  position: z.coerce.number().optional(),
});

/** The engine's own advice is to install an extension or change a setting, which a query here cannot. */
const REWORDED: readonly (readonly [RegExp, string])[] = [
  [/^Expected a single SELECT statement/, "a query must be one SELECT statement"],
  [
    /^(.*?) is not in the catalog, but it exists in the (\w+) extension.*/s,
    "$1 needs the $2 extension, which is not loaded",
  ],
  [/.*disabled by configuration.*/s, "a query reads the recording and nothing else"],
  [
    /^(Out of Memory|could not allocate|failed to (allocate|pin|offload)|Allocation failure).*/is,
    "the query needs more memory than it may use",
  ],
];

/** `prefix` is what the engine was given before the query. With none, its positions say nothing of the query. */
export function queryErrorOf(error: unknown, sql: string, prefix?: string): QueryError {
  const text = messageOf(error);
  const json = /\{"exception_type".*/s.exec(text)?.[0];
  const report = json === undefined ? undefined : reportSchema.safeParse(JSON.parse(json)).data;
  const message = report?.exception_message ?? text;
  const reason = REWORDED.reduce((worded, [from, to]) => worded.replace(from, to), message).trim();
  if (report?.position === undefined || prefix === undefined) return new QueryError(reason, sql);
  const before = new TextEncoder().encode(sql).subarray(0, Math.max(report.position - prefix.length, 0));
  return new QueryError(reason, sql, new TextDecoder().decode(before).length);
}
