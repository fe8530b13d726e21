import type { Check } from "@dreamscope/analysis";
import { InputError, toFrame, toGuid } from "@dreamscope/core";
import { cellOf, QueryError, type QueryResult, type RunQuery } from "./query";

export interface QueryFile {
  readonly name: string;
  readonly sql: string;
}

type Observation = Parameters<Parameters<Check["watch"]>[0]["report"]>[0];

const REQUIRED_COLUMNS = ["frame", "guid", "message"];

export const checkIdOf = ({ name }: Pick<QueryFile, "name">): string =>
  `sql/${name.replace(/.*[\\/]/s, "").replace(/\.sql$/i, "")}`;

function observationsIn({ columns, rows }: QueryResult, frames: number, file: string): Observation[] {
  const names = columns.map((name) => name.toLowerCase());
  const lacking = REQUIRED_COLUMNS.filter((name) => !names.includes(name));
  if (lacking.length > 0)
    throw new InputError(
      `a check's query must select frame, guid and message, and this one lacks ${lacking.join(" and ")}`,
      { file },
    );
  return rows.map((row, index) => {
    const [frame, guid, message, event] = [...REQUIRED_COLUMNS, "event"].map(
      (name) => row[names.indexOf(name)],
    );
    const where = { file, place: `row ${index + 1} of its result` };
    if (!Number.isInteger(frame) || (frame as number) < 0 || (frame as number) >= Math.max(frames, 1))
      throw new InputError(`${JSON.stringify(frame)} is not a frame of the recording`, where);
    if (guid !== null && !/^0x[0-9a-f]{1,8}$/i.test(String(guid)))
      throw new InputError(`${JSON.stringify(guid)} is not a GUID such as 0x50000001, or NULL`, where);
    return {
      frame: toFrame(frame as number),
      event: Number.isInteger(event) ? (event as number) : undefined,
      guid: guid === null ? undefined : toGuid(Number(guid)),
      message: String(cellOf(message) ?? "The query gave no message."),
    };
  });
}

/**
 * Runs the query, and gives a check that reports each of its rows. A comment that opens the file is the contract.
 * A query that found nothing in tables that hold nothing has checked nothing.
 */
export async function checkFromQuery(file: QueryFile, runQuery: RunQuery, frames: number): Promise<Check> {
  const result = await runQuery(file.sql).catch((error) => {
    throw error instanceof QueryError ? error.in(file.name) : error;
  });
  const observations = observationsIn(result, frames, file.name).sort((a, b) => a.frame - b.frame);
  const tables = Object.entries(result.read);
  // Views join `entities` for the names, which is no reason to call a check done.
  const subjects = tables.length > 1 ? tables.filter(([name]) => name !== "entities") : tables;
  const cases = Math.max(
    ...subjects.map(([, rows]) => rows),
    observations.length,
    subjects.length > 0 ? 0 : 1,
  );
  return {
    id: checkIdOf(file),
    contract: /^\s*--\s*(.+)/.exec(file.sql)?.[1]?.trim() ?? "The query gives no row.",
    needs: `rows in ${subjects.map(([name]) => name).join(" or ")}`,
    needsWholeHistory: true,
    watch({ judged, report, here }) {
      // After a restart of the client the check is watched anew, and goes on where it was.
      const start = here();
      const isFirst = !start.event;
      let next = isFirst ? 0 : observations.filter(({ frame }) => frame <= start.frame).length;
      // Each is told at its own frame, where the world has the entity for its name and for the register.
      function reportUpTo(frame: number): void {
        for (let due = observations[next]; due && due.frame <= frame; due = observations[++next]) report(due);
      }
      return {
        frameEnd: reportUpTo,
        end(lastFrame) {
          reportUpTo(lastFrame);
          for (let left = isFirst ? cases : 0; left > 0; left--) judged();
        },
      };
    },
  };
}
