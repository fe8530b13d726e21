import type { Check } from "@dreamscope/analysis";
import { messageOf } from "@dreamscope/core";
import type { LinkQuery } from "@dreamscope/evidence";
import {
  checkFromQuery,
  checkIdOf,
  QueryError,
  type QueryFile,
  type QueryResult,
  type RunQuery,
} from "@dreamscope/sql";
import type { Database } from "@dreamscope/sql/database";
import { checkQuery, type FoundData, LINK_QUERY_LIMITS, type QueryVerdict } from "@dreamscope/workbench";
import type { Run } from "../../worker/runs";
import { setFurtherChecks } from "../findings/service";

export type Answer =
  | { readonly result: QueryResult; readonly mistake?: undefined }
  | { readonly result?: undefined; readonly mistake: { readonly reason: string; readonly offset?: number } };

interface Session {
  /** An import that ends is opened anew, and its tables with it. */
  readonly recording: Run["recording"];
  readonly database: Promise<Database>;
  stop: AbortController;
  /** Of the tables that are being loaded; null before that and after. */
  share: number | null;
}

const sessions = new WeakMap<Run["signal"], Session>();

async function openDatabase(run: Run): Promise<Database> {
  // Spelled out, and not `HAS_ENGINE`, so that the offline page's build never reads the engine's files.
  if (import.meta.env.MODE === "standalone") throw new Error("An offline page has no SQL engine.");
  else return (await import("./database")).databaseOver(run);
}

function sessionOf(run: Run): Session {
  const last = sessions.get(run.signal);
  if (last?.recording === run.recording) return last;
  void last?.database.then((database) => database.close());
  const session = {
    recording: run.recording,
    database: openDatabase(run),
    stop: new AbortController(),
    share: null,
  };
  session.database.catch(() => sessions.delete(run.signal));
  sessions.set(run.signal, session);
  return session;
}

function queriesOn(run: Run, canCancel = true): RunQuery {
  return async (sql, settings) => {
    const session = sessionOf(run);
    const signal = canCancel ? AbortSignal.any([run.signal, session.stop.signal]) : run.signal;
    const onProgress = (share: number): void => {
      session.share = share;
    };
    const { query } = await session.database;
    return query(sql, { ...settings, signal, onProgress }).finally(() => {
      session.share = null;
    });
  };
}

async function runQuery(run: Run, sql: string): Promise<Answer> {
  try {
    return { result: await queriesOn(run)(sql, { mostRows: LINK_QUERY_LIMITS.mostRows }) };
  } catch (error) {
    if (!(error instanceof QueryError)) throw error;
    return { mistake: { reason: error.reason, offset: error.offset } };
  }
}

function cancelQuery(run: Run): void {
  const session = sessions.get(run.signal);
  session?.stop.abort();
  if (session) session.stop = new AbortController();
}

const queryProgress = (run: Run): number | null => sessions.get(run.signal)?.share ?? null;

const checkPinnedQuery = (
  run: Run,
  query: Required<LinkQuery>,
  match: FoundData["match"],
): Promise<QueryVerdict> => checkQuery(query, { match }, queriesOn(run));

/** A query with a mistake stays among the checks, which then say why it did not run. */
function brokenCheck(file: QueryFile, error: unknown): Check {
  return {
    id: checkIdOf(file),
    contract: "The query gives no row.",
    needs: "query that runs",
    watch() {
      throw new Error(messageOf(error));
    },
  };
}

/** Gives what is wrong with any of the files. */
async function setQueryChecks(run: Run, files: readonly QueryFile[]): Promise<string[]> {
  const checks: Check[] = [];
  const faults: string[] = [];
  for (const file of files) {
    const check = await checkFromQuery(file, queriesOn(run, false), run.recording.frames).catch(
      (error: unknown) => {
        run.signal.throwIfAborted();
        faults.push(messageOf(error));
        return brokenCheck(file, error);
      },
    );
    checks.push(check);
  }
  setFurtherChecks(run, checks);
  return faults;
}

export const services = { runQuery, cancelQuery, queryProgress, checkPinnedQuery, setQueryChecks };
type OwnServices = typeof services;

declare module "../../worker/protocol" {
  interface Services extends OwnServices {}
}
