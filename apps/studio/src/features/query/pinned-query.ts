import type { Link, LinkQuery } from "@dreamscope/evidence";
import type { QueryResult } from "@dreamscope/sql";
import { type LinkCheck, pinResult, type QueryVerdict } from "@dreamscope/workbench";
import { BehaviorSubject } from "rxjs";
import { FeatureState } from "../../model/feature";
import { showAndRun } from "./query-runner";

/** A query that came in a link. It is someone else's, so it runs only on a click. */
export interface Received {
  readonly query: LinkQuery;
  readonly match: LinkCheck["match"];
  readonly verdict?: QueryVerdict | "running";
}

/** The query that a link to the open recording holds. */
export class PinnedQuery extends FeatureState {
  readonly query$ = new BehaviorSubject<LinkQuery | undefined>(undefined);
  readonly received$ = new BehaviorSubject<Received | null>(null);

  async pin(sql: string, result: QueryResult): Promise<void> {
    this.query$.next({ sql, result: await pinResult(result) });
    this.received$.next(null);
  }

  unpin(): void {
    this.query$.next(undefined);
    this.received$.next(null);
  }

  receive({ link: { query }, check }: { link: Link; check: LinkCheck }): void {
    if (JSON.stringify(query) === JSON.stringify(this.query$.value)) return;
    this.query$.next(query);
    this.received$.next(query ? { query, match: check.match } : null);
  }

  async runReceived(): Promise<void> {
    const received = this.received$.value;
    const recording = this.studio.recording$.value;
    if (!received || !recording) return;
    const { sql, result } = received.query;
    if (!result) return showAndRun(this.studio, sql);
    const running: Received = { ...received, verdict: "running" };
    this.received$.next(running);
    const verdict = await this.studio.worker
      .ask(recording, "checkPinnedQuery", { sql, result }, received.match)
      .catch((error: unknown) => void this.studio.notices.reportError(error));
    if (this.received$.value !== running || this.signal.aborted) return;
    this.received$.next({ ...received, verdict });
    if (verdict?.status === "holds") await showAndRun(this.studio, sql);
  }
}
