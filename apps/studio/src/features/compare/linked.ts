// Keeps the comparison on screen and the one in the link the same.

import { type Comparison, EMPTY_LINK, encodeLink } from "@dreamscope/evidence";
import { comparisonWith } from "@dreamscope/workbench";
import { BehaviorSubject, distinctUntilChanged, map, skip } from "rxjs";
import { FeatureState } from "../../model/feature";
import type { Studio } from "../../model/studio";
import type { OpenRequest } from "../../worker/protocol";
import { DataLocator, dataKey, placesFor } from "../links";
import { ComparisonOutcome } from "./outcome";
import { ComparisonRequest, type RunB } from "./request";

const keyOf = (compare: Comparison | undefined): string => encodeLink({ ...EMPTY_LINK, compare });

/** A what-if is of run A's own capture, which need not be asked for twice. */
function fromFilesOfA(studio: Studio, { data }: Comparison): OpenRequest | undefined {
  const { files = [], origin } = studio.recording$.value?.request ?? {};
  const atHand = data.inputs?.every(({ bytes }) => files.some(({ file }) => file.size === bytes));
  return atHand && !origin ? { files, expected: data } : undefined;
}

async function runFor(studio: Studio, comparison: Comparison): Promise<RunB | null> {
  const comparisonRequest = studio.state(ComparisonRequest);
  const { data } = comparison;
  const open = comparisonRequest.requestedComparison$.value?.run;
  if (open && (dataKey(open.data) === dataKey(data) || (open.id !== null && open.id === data.id)))
    return open;
  const request =
    placesFor(studio, data)[0] ??
    fromFilesOfA(studio, comparison) ??
    (await studio.state(DataLocator).locateData(data));
  return request && comparisonRequest.openRunB(request);
}

/** The comparison's field in a link. */
export class LinkedComparison extends FeatureState {
  private readonly comparisonOutcome = this.studio.state(ComparisonOutcome);
  private readonly comparisonRequest = this.studio.state(ComparisonRequest);
  /** The comparison on screen, as a link holds it. */
  readonly comparison$ = new BehaviorSubject<Comparison | undefined>(undefined);

  constructor(studio: Studio) {
    super(studio);
    this.own(
      this.comparisonOutcome.outcome$
        .pipe(
          map(({ lineup }) => lineup),
          distinctUntilChanged(),
          skip(1),
        )
        .subscribe(() => this.publish()),
    );
  }

  private publish(): void {
    const { lineup } = this.comparisonOutcome.outcome$.value;
    this.comparison$.next(lineup && comparisonWith(lineup.run.data, lineup));
  }

  async openLinked(comparison: Comparison | undefined): Promise<void> {
    if (keyOf(comparison) === keyOf(this.comparison$.value)) return;
    // While run B opens, the address bar must go on naming it.
    this.comparison$.next(comparison);
    if (!comparison) return this.comparisonRequest.endComparison();
    const { data: _data, ...options } = comparison;
    const run = await runFor(this.studio, comparison).catch(this.studio.notices.reportError);
    if (run) this.comparisonRequest.requestComparison({ run, options });
    else if (this.comparison$.value === comparison) this.publish();
  }
}
