import type { Finding, Occurrence } from "@dreamscope/analysis";
import { formatId } from "@dreamscope/core";
import type { View } from "@dreamscope/evidence";
import { momentOfFinding } from "@dreamscope/workbench";
import { BehaviorSubject } from "rxjs";
import { FeatureState } from "../../model/feature";
import type { Studio } from "../../model/studio";
import { comparePositions, type Position } from "../../worker/position";
import { CheckRunner, findingsOf } from "./checking";

/** Stays the same while the checks go on and the finding gains repeats. */
export const keyOfFinding = ({ check, guid, accepted }: Finding): string => `${check} ${guid} ${accepted}`;

export const whoOf = ({ name, guid }: Finding): string => name ?? (guid === null ? "" : formatId(guid));

/** The view on screen, moved to the finding. */
export function viewOfFinding(studio: Studio, finding: Finding, occurrence?: Occurrence): View {
  const view = studio.view$.value;
  const { frame, event, guid = view.entity, item, layers, panels } = momentOfFinding(finding, occurrence);
  return {
    ...view,
    frame,
    event,
    entity: guid,
    item,
    layers: { ...view.layers, ...layers },
    panels: { ...view.panels, ...panels },
  };
}

const positionOf = ({ frame, event }: Occurrence): Position => ({ frame, event: event ?? undefined });

/** The finding that was last gone to. */
export class FindingSelection extends FeatureState {
  private readonly checkRunner = this.studio.state(CheckRunner);
  readonly chosenFinding$ = new BehaviorSubject<string | null>(null);
  /** Which of its occurrences. Several findings may share one position, so the playhead does not say. */
  private chosenRepeat = 0;

  goToFinding(finding: Finding, occurrence?: Occurrence): void {
    const view = viewOfFinding(this.studio, finding, occurrence);
    this.chosenFinding$.next(keyOfFinding(finding));
    this.chosenRepeat = Math.max(occurrence ? finding.occurrences.indexOf(occurrence) : 0, 0);
    this.studio.player.goTo(view, view);
  }

  /** Goes to the next or previous repeat of any finding that fails, through each one that a frame has. */
  stepFinding(direction: 1 | -1): void {
    const checking = this.checkRunner.checking$.value;
    const here = this.studio.player.position;
    const stops = findingsOf(checking)
      .filter(({ accepted }) => accepted === null)
      .flatMap((finding) =>
        finding.occurrences.map((occurrence, repeat) => ({
          finding,
          occurrence,
          repeat,
          at: positionOf(occurrence),
        })),
      )
      .sort((a, b) => comparePositions(a.at, b.at));
    if (direction < 0) stops.reverse();
    const chosen = stops.findIndex(
      ({ finding, repeat, at }) =>
        keyOfFinding(finding) === this.chosenFinding$.value &&
        repeat === this.chosenRepeat &&
        comparePositions(at, here) === 0,
    );
    // From a frame's end, where a seek or play leaves the playhead, that frame's own findings come first.
    const isAhead = ({ at }: (typeof stops)[number]): boolean =>
      comparePositions(at, here) * direction > 0 ||
      (here.event === undefined && at.frame === here.frame && at.event !== undefined);
    const next = chosen >= 0 ? stops[chosen + 1] : stops.find(isAhead);
    const soFar = checking.stage === "done" ? "" : " in what has been checked so far";
    if (next) this.goToFinding(next.finding, next.occurrence);
    else this.studio.notices.notify(`There is no ${direction > 0 ? "later" : "earlier"} finding${soFar}.`);
  }
}

export const failingFirst = (findings: readonly Finding[]): Finding[] =>
  findings.toSorted((a, b) => Number(a.accepted !== null) - Number(b.accepted !== null));

/** The newest repeat that the playhead has reached, or else the first. One in its own frame is preferred. */
export function repeatAt(finding: Finding, position: Position): Occurrence {
  const inFrame = finding.occurrences.filter(({ frame }) => frame === position.frame);
  const candidates = inFrame.length > 0 ? inFrame : finding.occurrences;
  return (
    candidates.findLast((each) => comparePositions(positionOf(each), position) <= 0) ??
    candidates[0] ??
    finding
  );
}
