import { type CompareResult, Matching } from "@dreamscope/analysis";
import { messageOf } from "@dreamscope/core";
import { proxy } from "comlink";
import { BehaviorSubject } from "rxjs";
import { FeatureState } from "../../model/feature";
import type { OpenRecording } from "../../model/recordings";
import type { Studio } from "../../model/studio";
import { isCancellation } from "../../model/worker-client";
import { ComparisonRequest, type RequestedComparison, type SecondRun } from "./second-run";
import type { LinedUp, Pair } from "./service";

export interface Lineup extends LinedUp {
  readonly run: SecondRun;
  readonly pair: Pair;
  readonly matching: Matching;
}

export interface Outcome {
  readonly lineup?: Lineup;
  readonly result?: CompareResult;
  /** How far the search has come; absent when none is under way. */
  readonly share?: number;
  readonly error?: string;
  /** How many frames run A had when they were compared. */
  readonly frames?: number;
}

/** Runs that part for good diverge without end. Beyond these, the next one is looked for on request. */
export const LISTED_DIVERGENCES = 200;

/** Whether it is the same recording with dumps added, or placed otherwise. */
function continues({ request }: OpenRecording, before: OpenRecording): boolean {
  const [first] = before.request.files ?? [];
  return request.origin?.kind === "run" || (first !== undefined && request.files?.[0] === first);
}

/** Compares the runs whenever the request or run A changes. */
export class ComparisonOutcome extends FeatureState {
  private readonly comparisonRequest = this.studio.state(ComparisonRequest);
  readonly outcome$ = new BehaviorSubject<Outcome>({});
  private serial = 0;
  private runA = this.studio.recording$.value;

  constructor(studio: Studio) {
    super(studio);
    this.own(this.comparisonRequest.requestedComparison$.subscribe(() => this.compareAgain()));
    this.own(
      studio.recording$.subscribe((recording) => {
        const before = this.runA;
        this.runA = recording;
        if (recording?.handle === before?.handle) {
          if (recording?.finished !== before?.finished) this.compareAgain();
        } else if (recording && before && continues(recording, before)) {
          this.outcome$.next({});
          this.compareAgain();
        } else this.comparisonRequest.endComparison();
      }),
    );
  }

  /** Run B's layer, then the first divergence, then the list: each is shown as soon as it is known. */
  private async compareWith(recording: OpenRecording, { run, options }: RequestedComparison): Promise<void> {
    const pair = { serial: this.serial, handle: run.handle, options };
    const update = (change: Outcome): void => {
      if (pair.serial === this.serial) this.outcome$.next({ ...this.outcome$.value, ...change });
    };
    const search = (limit: number): Promise<CompareResult> =>
      this.studio.worker.ask(
        recording,
        "compareRuns",
        pair,
        limit,
        proxy((share) => this.outcome$.value.share === undefined || update({ share })),
      );
    const last = this.outcome$.value.lineup;
    this.outcome$.next({ lineup: last?.run === run ? last : undefined, share: 0, frames: recording.frames });
    try {
      const linedUp = await this.studio.worker.ask(recording, "lineUp", pair);
      update({ lineup: { ...linedUp, run, pair, matching: new Matching(linedUp.matches) } });
      const result = await search(1);
      update({ result });
      update({
        result: result.divergences.length > 0 ? await search(LISTED_DIVERGENCES) : result,
        share: undefined,
      });
    } catch (error) {
      if (!isCancellation(error)) update({ error: messageOf(error), share: undefined, lineup: undefined });
    }
  }

  compareAgain(): void {
    this.serial += 1;
    if (this.studio.recording$.value && this.comparisonRequest.requestedComparison$.value)
      void this.compareWith(this.studio.recording$.value, this.comparisonRequest.requestedComparison$.value);
    else this.outcome$.next({});
  }
}
