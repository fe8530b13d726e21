import {
  type CompareResult,
  type Divergence,
  type DivergenceCounts,
  Matching,
  parseFilter,
} from "@dreamscope/analysis";
import { messageOf } from "@dreamscope/core";
import { proxy } from "comlink";
import { BehaviorSubject, debounceTime, distinctUntilChanged, filter, map } from "rxjs";
import { FeatureState } from "../../model/feature";
import type { OpenRecording } from "../../model/recordings";
import type { Studio } from "../../model/studio";
import { isCancellation } from "../../model/worker-client";
import { ComparisonRequest, type RequestedComparison, type RunB } from "./request";
import type { DivergenceSearch, LinedUp, Pair } from "./service";

export interface Lineup extends LinedUp {
  readonly run: RunB;
  readonly pair: Pair;
  readonly matching: Matching;
}

/** The first of the divergences that match a filter, and the counts of all. */
export interface DivergenceList {
  readonly where: string;
  readonly divergences: readonly Divergence[];
  readonly counts: DivergenceCounts;
}

export interface Outcome {
  readonly lineup?: Lineup;
  readonly result?: CompareResult;
  readonly list?: DivergenceList;
  /** How far the search has come; absent when none is under way. */
  readonly share?: number;
  readonly error?: string;
  /** How many frames run A had when they were compared. */
  readonly frames?: number;
}

/** The list's key in the view's filters. */
export const DIVERGENCE_FILTER = "divergences";

/** Runs that stay apart can differ in every frame, so the list starts with this many, and grows on request. */
const FIRST_LISTED = 500;
const GROWTH = 4;
/** Each filter costs a pass over both runs, so it waits for a pause in the typing. */
const TYPING_MS = 200;

const NO_COUNTS: DivergenceCounts = { total: 0, matching: 0, byPath: {}, byEntity: [] };

/** Whether it is the same recording with dumps added, or read with other options. */
function continues({ request }: OpenRecording, before: OpenRecording): boolean {
  const [first] = before.request.files ?? [];
  return request.origin?.kind === "run" || (first !== undefined && request.files?.[0] === first);
}

/** Compares the runs whenever the request, the filter or run A changes. */
export class ComparisonOutcome extends FeatureState {
  private readonly comparisonRequest = this.studio.state(ComparisonRequest);
  readonly outcome$ = new BehaviorSubject<Outcome>({});
  /** The divergence that was last gone to. Several may share a position, so the playhead cannot say which. */
  readonly chosen$ = new BehaviorSubject<Divergence | undefined>(undefined);
  private serial = 0;
  private runA = this.studio.recording$.value;
  /** The last filter that had no mistake. */
  private where = "";
  private listing: Promise<void> = Promise.resolve();
  private listings = 0;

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
    const filters$ = studio.view$.pipe(
      map(({ filters }) => filters[DIVERGENCE_FILTER]?.trim() ?? ""),
      distinctUntilChanged(),
      filter((text) => parseFilter(text).ok),
    );
    this.own(
      filters$.subscribe((text) => {
        this.where = text;
      }),
    );
    this.own(filters$.pipe(debounceTime(TYPING_MS)).subscribe(() => this.startListing(FIRST_LISTED)));
  }

  compareAgain(): void {
    this.serial += 1;
    this.chosen$.next(undefined);
    const [recording, requested] = [
      this.studio.recording$.value,
      this.comparisonRequest.requestedComparison$.value,
    ];
    if (recording && requested) void this.compareWith(recording, requested);
    else this.outcome$.next({});
  }

  /** The list, once any search that is under way has ended. */
  async listed(): Promise<DivergenceList | undefined> {
    for (let awaited: Promise<void> | undefined; awaited !== this.listing; ) {
      awaited = this.listing;
      await awaited;
    }
    return this.outcome$.value.list;
  }

  listMore(): Promise<DivergenceList | undefined> {
    this.startListing(Math.max(GROWTH * (this.outcome$.value.list?.divergences.length ?? 0), FIRST_LISTED));
    return this.listed();
  }

  private update({ serial }: Pair, change: Outcome): void {
    if (serial === this.serial) this.outcome$.next({ ...this.outcome$.value, ...change });
  }

  private search(recording: OpenRecording, pair: Pair, search: DivergenceSearch): Promise<CompareResult> {
    const onProgress = (share: number): void => {
      if (this.outcome$.value.share !== undefined) this.update(pair, { share });
    };
    return this.studio.queryClient.fetchQuery({
      queryKey: [recording.handle, "compareRuns", pair.serial, search],
      queryFn: () => this.studio.worker.ask(recording, "compareRuns", pair, search, proxy(onProgress)),
    });
  }

  /** Run B's layer, then the verdict, then the list: each is shown as soon as it is known. */
  private async compareWith(recording: OpenRecording, { run, options }: RequestedComparison): Promise<void> {
    const pair = { serial: this.serial, handle: run.handle, options };
    const last = this.outcome$.value.lineup;
    this.outcome$.next({ lineup: last?.run === run ? last : undefined, share: 0, frames: recording.frames });
    try {
      const linedUp = await this.studio.worker.ask(recording, "lineUp", pair);
      this.update(pair, { lineup: { ...linedUp, run, pair, matching: new Matching(linedUp.matches) } });
      this.update(pair, { result: await this.search(recording, pair, { limit: 1 }) });
      if (pair.serial === this.serial) this.startListing(FIRST_LISTED);
    } catch (error) {
      if (!isCancellation(error))
        this.update(pair, { error: messageOf(error), share: undefined, lineup: undefined });
    }
  }

  private startListing(limit: number): void {
    const { lineup, result } = this.outcome$.value;
    const recording = this.studio.recording$.value;
    if (!lineup || !result || !recording) return;
    const own = ++this.listings;
    const show = (change: Outcome): void => {
      if (own === this.listings) this.update(lineup.pair, { ...change, share: undefined });
    };
    this.update(lineup.pair, { share: 0, error: undefined });
    const where = this.where;
    const found = result.firstDivergence
      ? this.findList(recording, lineup.pair, where, limit)
      : Promise.resolve({ where, divergences: [], counts: NO_COUNTS });
    this.listing = found.then(
      (list) => show({ list }),
      (error: unknown) => show(isCancellation(error) ? {} : { error: messageOf(error) }),
    );
  }

  private async findList(
    recording: OpenRecording,
    pair: Pair,
    where: string,
    limit: number,
  ): Promise<DivergenceList> {
    const { list } = this.outcome$.value;
    const known = list?.where === where ? list : undefined;
    // The worker drops a search when the next begins, so none that is under way may be joined.
    await this.studio.queryClient.cancelQueries({ queryKey: [recording.handle, "compareRuns", pair.serial] });
    const { divergences, counts } = await this.search(recording, pair, { limit, where, count: !known });
    const kept = known?.divergences ?? [];
    return {
      where,
      divergences: [...kept, ...divergences.slice(kept.length)],
      counts: counts ?? known?.counts ?? NO_COUNTS,
    };
  }
}
