import type { Finding, Occurrence } from "@dreamscope/analysis";
import { formatId } from "@dreamscope/core";
import type { View } from "@dreamscope/evidence";
import { momentOfFinding } from "@dreamscope/workbench";
import { BehaviorSubject } from "rxjs";
import { FeatureState } from "../../model/feature";
import type { Studio } from "../../model/studio";
import { CheckRunner, findingsOf } from "./checking";

/** Stays the same while the checks go on and the finding gains repeats. */
export const keyOfFinding = ({ check, guid, accepted }: Finding): string => `${check} ${guid} ${accepted}`;

export const whoOf = ({ name, guid }: Finding): string => name ?? (guid === null ? "" : formatId(guid));

/** The view on screen, moved to the finding. */
export function viewOfFinding(studio: Studio, finding: Finding, occurrence?: Occurrence): View {
  const view = studio.view$.value;
  const { frame, guid = view.entity, item, layers, panels } = momentOfFinding(finding, occurrence);
  return {
    ...view,
    frame,
    event: undefined,
    entity: guid,
    item,
    layers: { ...view.layers, ...layers },
    panels: { ...view.panels, ...panels },
  };
}

/** The finding that was last gone to. */
export class FindingSelection extends FeatureState {
  private readonly checkRunner = this.studio.state(CheckRunner);
  readonly chosenFinding$ = new BehaviorSubject<string | null>(null);

  goToFinding(finding: Finding, occurrence?: Occurrence): void {
    const view = viewOfFinding(this.studio, finding, occurrence);
    this.chosenFinding$.next(keyOfFinding(finding));
    this.studio.player.goTo(view.frame, view);
  }

  /** Goes to the nearest repeat of any finding that fails. */
  stepFinding(direction: 1 | -1): void {
    const ahead = (occurrence: Occurrence): number =>
      (occurrence.frame - this.studio.view$.value.frame) * direction;
    const [next] = findingsOf(this.checkRunner.checking$.value)
      .filter(({ accepted }) => accepted === null)
      .flatMap((finding) => finding.occurrences.map((occurrence) => ({ finding, occurrence })))
      .filter(({ occurrence }) => ahead(occurrence) > 0)
      .sort((a, b) => ahead(a.occurrence) - ahead(b.occurrence));
    if (next) this.goToFinding(next.finding, next.occurrence);
    else this.studio.notices.notify(`There is no ${direction > 0 ? "later" : "earlier"} finding.`);
  }
}

export const failingFirst = (findings: readonly Finding[]): Finding[] =>
  findings.toSorted((a, b) => Number(a.accepted !== null) - Number(b.accepted !== null));

/** The newest repeat that the playhead has reached, or else the first. */
export const repeatAt = (finding: Finding, frame: number): Occurrence =>
  finding.occurrences.findLast((each) => each.frame <= frame) ?? finding;
