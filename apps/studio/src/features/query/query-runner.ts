import { BehaviorSubject } from "rxjs";
import { z } from "zod";
import { FeatureState } from "../../model/feature";
import type { Studio } from "../../model/studio";
import type { Mark } from "../timeline";
import { marksOf } from "./result-rows";
import type { Answer } from "./service";

export type Outcome = Answer & {
  readonly sql: string;
  readonly milliseconds: number;
  /** The recording's, when the query began: a live one goes on. */
  readonly events: number;
};

/** The text in the editor. It outlasts a recording, since the next is often asked the same. */
export class QueryDraft extends FeatureState {
  readonly sql$ = this.studio.preferences.remembered("query", z.string(), "");
}

/** Runs the user's queries on the open recording. */
export class QueryRunner extends FeatureState {
  readonly isRunning$ = new BehaviorSubject(false);
  readonly outcome$ = new BehaviorSubject<Outcome | null>(null);
  /** Empty unless the user has put a result on the timeline. */
  readonly marks$ = new BehaviorSubject<readonly Mark[]>([]);
  private attempts = 0;

  async run(sql: string): Promise<void> {
    const recording = this.studio.recording$.value;
    if (!recording || sql.trim() === "") return;
    if (this.isRunning$.value) this.cancel();
    const attempt = ++this.attempts;
    const began = performance.now();
    this.isRunning$.next(true);
    try {
      const answer = await this.studio.worker.ask(recording, "runQuery", sql);
      if (attempt !== this.attempts) return;
      this.outcome$.next({
        ...answer,
        sql,
        milliseconds: performance.now() - began,
        events: recording.eventCount,
      });
      this.marks$.next([]);
    } catch (error) {
      if (attempt === this.attempts && !this.signal.aborted) this.studio.notices.reportError(error);
    } finally {
      if (attempt === this.attempts) this.isRunning$.next(false);
    }
  }

  cancel(): void {
    const recording = this.studio.recording$.value;
    this.attempts++;
    this.isRunning$.next(false);
    if (recording) this.studio.worker.ask(recording, "cancelQuery").catch(this.studio.notices.reportError);
  }

  toggleLane(): void {
    const result = this.outcome$.value?.result;
    const marks = result && this.marks$.value.length === 0 ? marksOf(this.studio, result) : [];
    this.marks$.next(marks);
    if (marks.length > 0) this.studio.view.showPanel("bottom", "timeline");
  }
}

/** Puts the query into the editor, and shows the panel. */
export function showQuery(studio: Studio, sql: string): void {
  studio.state(QueryDraft).sql$.next(sql);
  studio.view.showPanel("bottom", "query");
}

export function showAndRun(studio: Studio, sql: string): Promise<void> {
  showQuery(studio, sql);
  return studio.recordingState(QueryRunner).run(sql);
}
