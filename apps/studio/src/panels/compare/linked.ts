// Keeps the comparison on screen and the one in the link the same.
import { type Comparison, EMPTY_LINK, encodeLink } from "@dreamscope/evidence";
import { comparisonWith } from "@dreamscope/workbench";
import { distinctUntilChanged, map, skip } from "rxjs";
import { reportError } from "../../engine/notices";
import { session$ } from "../../engine/session";
import { comparison$, linkedComparison$ } from "../../links/comparison";
import { locateData, placesFor } from "../../links/locate";
import { dataKey } from "../../links/subject";
import type { OpenRequest } from "../../worker/protocol";
import { outcome$ } from "./outcome";
import { endComparison, openSecondRun, type SecondRun, setWish, wish$ } from "./second-run";

const keyOf = (compare: Comparison | undefined): string => encodeLink({ ...EMPTY_LINK, compare });

function publish(): void {
  const { lineup } = outcome$.value;
  comparison$.next(lineup && comparisonWith(lineup.run.data, lineup));
}

/** A what-if is of run A's own capture, which need not be asked for twice. */
function fromFilesOfA({ data }: Comparison): OpenRequest | undefined {
  const { files = [], origin } = session$.value?.request ?? {};
  const atHand = data.inputs?.every(({ bytes }) => files.some(({ file }) => file.size === bytes));
  return atHand && !origin ? { files, expected: data } : undefined;
}

async function runFor(comparison: Comparison): Promise<SecondRun | null> {
  const { data } = comparison;
  const open = wish$.value?.run;
  if (open && (dataKey(open.data) === dataKey(data) || (open.id !== null && open.id === data.id)))
    return open;
  const request = placesFor(data)[0] ?? fromFilesOfA(comparison) ?? (await locateData(data));
  return request && openSecondRun(request);
}

async function openLinked(comparison: Comparison | undefined): Promise<void> {
  if (keyOf(comparison) === keyOf(comparison$.value)) return;
  // While run B opens, the address bar must go on naming it.
  comparison$.next(comparison);
  if (!comparison) return endComparison();
  const { data: _data, ...options } = comparison;
  const run = await runFor(comparison).catch(reportError);
  if (run) setWish({ run, options });
  else if (comparison$.value === comparison) publish();
}

linkedComparison$.subscribe((comparison) => void openLinked(comparison));
outcome$
  .pipe(
    map(({ lineup }) => lineup),
    distinctUntilChanged(),
    skip(1),
  )
  .subscribe(publish);
