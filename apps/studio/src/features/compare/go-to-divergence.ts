import type { Divergence } from "@dreamscope/analysis";
import { distinctUntilChanged, map, type Observable } from "rxjs";
import type { Studio } from "../../model/studio";
import { selecting } from "../../model/view";
import { plural } from "../../ui/format";
import { comparePositions, type Position } from "../../worker/position";
import type { Mark } from "../timeline";
import { ComparisonOutcome, DIVERGENCE_FILTER } from "./outcome";

/** What neither run has as an entity is an item. */
function subjectOf(studio: Studio, { guid }: Divergence): Pick<Mark, "guid" | "item"> {
  if (guid === null) return {};
  const runs = [studio.recording$.value, studio.state(ComparisonOutcome).outcome$.value.lineup?.run];
  const isEntity = runs.some((run) => run?.directory.entities.some((entity) => entity.guid === guid));
  return isEntity ? { guid } : { item: guid };
}

export function goToDivergence(studio: Studio, divergence: Divergence): void {
  studio.state(ComparisonOutcome).chosen$.next(divergence);
  studio.player.goTo(divergence, selecting(subjectOf(studio, divergence)));
}

/** The divergence that the playhead stands on: the one that was gone to, or else the selection's, or else the first. */
export function divergenceAt(studio: Studio, position: Position): Divergence | undefined {
  const { outcome$, chosen$ } = studio.state(ComparisonOutcome);
  const isHere = (divergence: Divergence): boolean => comparePositions(divergence, position) === 0;
  const here = outcome$.value.list?.divergences.filter(isHere) ?? [];
  const chosen = chosen$.value;
  if (chosen && isHere(chosen)) {
    // Another search gives the same divergence as another object.
    const isSame = ({ guid, path }: Divergence): boolean => guid === chosen.guid && path === chosen.path;
    return here.includes(chosen) ? chosen : (here.find(isSame) ?? chosen);
  }
  const { item, entity } = studio.view$.value;
  return here.find(({ guid }) => guid === (item ?? entity)) ?? here[0];
}

/** Run B's position, where a divergence names one within a frame. Elsewhere the ends of the frames are compared. */
export function positionOfB(divergence: Divergence | undefined): Position | undefined {
  if (!divergence || (divergence.event ?? divergence.eventB) === undefined) return undefined;
  return { frame: divergence.frameB, event: divergence.eventB };
}

async function divergenceFrom(
  studio: Studio,
  which: "first" | "previous" | "next",
): Promise<Divergence | undefined> {
  const outcome = studio.state(ComparisonOutcome);
  const isFiltered = Boolean(studio.view$.value.filters[DIVERGENCE_FILTER]?.trim());
  if (which === "first" && !isFiltered) return outcome.outcome$.value.result?.firstDivergence ?? undefined;
  let list = await outcome.listed();
  while (list) {
    const { divergences, counts } = list;
    if (which === "first") return divergences[0];
    const { position } = studio.player;
    const current = divergenceAt(studio, position);
    const at = current ? divergences.indexOf(current) : -1;
    const next = at >= 0 ? at + 1 : divergences.findIndex(({ frame }) => frame > position.frame);
    const isCovered = (next >= 0 && next < divergences.length) || divergences.length >= counts.matching;
    if (which === "previous" && at >= 0) return divergences[at - 1];
    if (isCovered)
      return which === "next"
        ? divergences[next]
        : divergences.findLast(({ frame }) => frame <= position.frame);
    list = await outcome.listMore();
    if (list?.divergences.length === divergences.length) break;
  }
  return undefined;
}

export async function stepDivergence(studio: Studio, which: "first" | "previous" | "next"): Promise<void> {
  const { result, share } = studio.state(ComparisonOutcome).outcome$.value;
  if (!result)
    return studio.notices.notify(
      share === undefined ? "No two runs are being compared." : "Still comparing.",
    );
  const found = await divergenceFrom(studio, which);
  if (found) goToDivergence(studio, found);
  else if (!result.firstDivergence) studio.notices.notify(result.verdict);
  else
    studio.notices.notify(
      which === "first" ? "No divergence matches the filter." : `There is no ${which} divergence.`,
    );
}

/** One mark for each frame. */
function marksOf(studio: Studio, divergences: readonly Divergence[]): Mark[] {
  const counts = new Map<number, number>();
  for (const { frame } of divergences) counts.set(frame, (counts.get(frame) ?? 0) + 1);
  return divergences
    .filter(({ frame }, index) => divergences[index - 1]?.frame !== frame)
    .map((first) => {
      const others = (counts.get(first.frame) ?? 1) - 1;
      return {
        frame: first.frame,
        event: first.event,
        tone: "warn",
        text:
          others > 0
            ? `${first.message}\nand ${plural(others, "more divergence")} in this frame`
            : first.message,
        ...subjectOf(studio, first),
        run: () => goToDivergence(studio, first),
      };
    });
}

export const divergenceMarks = (studio: Studio): Observable<Mark[]> =>
  studio.state(ComparisonOutcome).outcome$.pipe(
    map(({ list, result }) => list?.divergences ?? result?.divergences),
    distinctUntilChanged(),
    map((divergences = []) => marksOf(studio, divergences)),
  );
