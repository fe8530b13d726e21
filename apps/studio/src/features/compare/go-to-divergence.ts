import type { Divergence } from "@dreamscope/analysis";
import { distinctUntilChanged, map, type Observable } from "rxjs";
import type { Studio } from "../../model/studio";
import { selecting } from "../../model/view";
import type { Mark } from "../timeline";
import { ComparisonOutcome, LISTED_DIVERGENCES } from "./outcome";

/** What neither run has as an entity is an item. */
function subjectOf(studio: Studio, { guid }: Divergence): Pick<Mark, "guid" | "item"> {
  if (guid === null) return {};
  const runs = [studio.recording$.value, studio.state(ComparisonOutcome).outcome$.value.lineup?.run];
  const isEntity = runs.some((run) => run?.directory.entities.some((entity) => entity.guid === guid));
  return isEntity ? { guid } : { item: guid };
}

export function goToDivergence(studio: Studio, divergence: Divergence): void {
  studio.player.goTo(divergence.frame, selecting(subjectOf(studio, divergence)));
}

async function divergenceFrom(
  studio: Studio,
  which: "first" | "previous" | "next",
): Promise<Divergence | undefined> {
  const { result, lineup, share } = studio.state(ComparisonOutcome).outcome$.value;
  const { frame } = studio.view$.value;
  const listed = result?.divergences ?? [];
  if (which === "first") return listed[0];
  if (which === "previous") return listed.findLast((each) => each.frame < frame);
  const next = listed.find((each) => each.frame > frame);
  const isWhole = share === undefined && listed.length < LISTED_DIVERGENCES;
  if (next || isWhole || !studio.recording$.value || !lineup) return next;
  return studio.worker.ask(studio.recording$.value, "nextDivergence", lineup.pair, frame);
}

export async function stepDivergence(studio: Studio, which: "first" | "previous" | "next"): Promise<void> {
  const { result, share } = studio.state(ComparisonOutcome).outcome$.value;
  if (!result)
    return studio.notices.notify(
      share === undefined ? "No two runs are being compared." : "Still comparing.",
    );
  const found = await divergenceFrom(studio, which);
  if (found) goToDivergence(studio, found);
  else studio.notices.notify(which === "first" ? result.verdict : `There is no ${which} divergence.`);
}

const markOf = (studio: Studio, divergence: Divergence): Mark => ({
  frame: divergence.frame,
  tone: "warn",
  text: divergence.message,
  ...subjectOf(studio, divergence),
  run: () => goToDivergence(studio, divergence),
});

export const divergenceMarks = (studio: Studio): Observable<Mark[]> =>
  studio.state(ComparisonOutcome).outcome$.pipe(
    map(({ result }) => result),
    distinctUntilChanged(),
    map((result) => result?.divergences.map((divergence) => markOf(studio, divergence)) ?? []),
  );
