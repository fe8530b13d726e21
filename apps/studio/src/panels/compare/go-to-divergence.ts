import type { Divergence } from "@dreamscope/analysis";
import { distinctUntilChanged, map, type Observable } from "rxjs";
import { notify } from "../../engine/notices";
import { session$ } from "../../engine/session";
import { goTo } from "../../engine/transport";
import { selecting, view$ } from "../../engine/view";
import { ask } from "../../engine/worker";
import type { Mark } from "../timeline/marks";
import { LISTED_DIVERGENCES, outcome$ } from "./outcome";

/** What neither run has as an entity is an item. */
function subjectOf({ guid }: Divergence): Pick<Mark, "guid" | "item"> {
  if (guid === null) return {};
  const runs = [session$.value, outcome$.value.lineup?.run];
  const isEntity = runs.some((run) => run?.directory.entities.some((entity) => entity.guid === guid));
  return isEntity ? { guid } : { item: guid };
}

export function goToDivergence(divergence: Divergence): void {
  goTo(divergence.frame, selecting(subjectOf(divergence)));
}

async function divergenceFrom(which: "first" | "previous" | "next"): Promise<Divergence | undefined> {
  const { result, lineup, share } = outcome$.value;
  const { frame } = view$.value;
  const listed = result?.divergences ?? [];
  if (which === "first") return listed[0];
  if (which === "previous") return listed.findLast((each) => each.frame < frame);
  const next = listed.find((each) => each.frame > frame);
  const isWhole = share === undefined && listed.length < LISTED_DIVERGENCES;
  if (next || isWhole || !session$.value || !lineup) return next;
  return ask(session$.value, "nextDivergence", lineup.pair, frame);
}

export async function stepDivergence(which: "first" | "previous" | "next"): Promise<void> {
  const { result, share } = outcome$.value;
  if (!result) return notify(share === undefined ? "No two runs are being compared." : "Still comparing.");
  const found = await divergenceFrom(which);
  if (found) goToDivergence(found);
  else notify(which === "first" ? result.verdict : `There is no ${which} divergence.`);
}

const markOf = (divergence: Divergence): Mark => ({
  frame: divergence.frame,
  tone: "warn",
  text: divergence.message,
  ...subjectOf(divergence),
  run: () => goToDivergence(divergence),
});

export const divergenceMarks$: Observable<Mark[]> = outcome$.pipe(
  map(({ result }) => result),
  distinctUntilChanged(),
  map((result) => result?.divergences.map(markOf) ?? []),
);
