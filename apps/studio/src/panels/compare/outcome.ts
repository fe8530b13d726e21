import { type CompareResult, Matching } from "@dreamscope/analysis";
import { messageOf } from "@dreamscope/core";
import { proxy } from "comlink";
import { BehaviorSubject } from "rxjs";
import { type Session, session$ } from "../../engine/session";
import { ask, isCancellation } from "../../engine/worker";
import type { LinedUp, Pair } from "../../worker/services/compare";
import { endComparison, type SecondRun, type Wish, wish$ } from "./second-run";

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

export const outcome$ = new BehaviorSubject<Outcome>({});

let serial = 0;

/** The ghost, then the first divergence, then the list: each is shown as soon as it is known. */
async function compareWith(session: Session, { run, options }: Wish): Promise<void> {
  const pair = { serial, handle: run.handle, options };
  function update(change: Outcome): void {
    if (pair.serial === serial) outcome$.next({ ...outcome$.value, ...change });
  }
  const search = (limit: number): Promise<CompareResult> =>
    ask(
      session,
      "compareRuns",
      pair,
      limit,
      proxy((share) => outcome$.value.share === undefined || update({ share })),
    );
  const last = outcome$.value.lineup;
  outcome$.next({ lineup: last?.run === run ? last : undefined, share: 0, frames: session.frames });
  try {
    const linedUp = await ask(session, "lineUp", pair);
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

export function compareAgain(): void {
  serial += 1;
  if (session$.value && wish$.value) void compareWith(session$.value, wish$.value);
  else outcome$.next({});
}

wish$.subscribe(compareAgain);

/** Whether it is the same recording with dumps added, or placed otherwise. */
function continues({ request }: Session, before: Session): boolean {
  const [first] = before.request.files ?? [];
  return request.origin?.kind === "run" || (first !== undefined && request.files?.[0] === first);
}

let runA = session$.value;

session$.subscribe((session) => {
  const before = runA;
  runA = session;
  if (session?.handle === before?.handle) {
    if (session?.finished !== before?.finished) compareAgain();
  } else if (session && before && continues(session, before)) {
    outcome$.next({});
    compareAgain();
  } else endComparison();
});
