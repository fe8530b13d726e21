import type { Guid } from "@dreamscope/core";
import { BehaviorSubject, distinctUntilChanged, map } from "rxjs";
import { FeatureState } from "../../../model/feature";
import type { Studio } from "../../../model/studio";

interface OpenLanes {
  /** The entity last selected outside the timeline, whose lane opens and is scrolled to. */
  readonly revealed?: Guid;
  /** What the user opened or closed. */
  readonly chosen: ReadonlyMap<Guid, boolean>;
}

export const isOpen = ({ revealed, chosen }: OpenLanes, guid: Guid): boolean =>
  chosen.get(guid) ?? guid === revealed;

/** Which lanes are open. */
export class LaneExpansion extends FeatureState {
  readonly openLanes$ = new BehaviorSubject<OpenLanes>({ chosen: new Map() });
  private selectingHere = false;

  constructor(studio: Studio) {
    super(studio);
    this.own(
      studio.view$
        .pipe(
          map(({ entity }) => entity),
          distinctUntilChanged(),
        )
        .subscribe(
          (revealed) => this.selectingHere || this.openLanes$.next({ ...this.openLanes$.value, revealed }),
        ),
    );
  }

  toggleLane(guid: Guid): void {
    const lanes = this.openLanes$.value;
    this.openLanes$.next({ ...lanes, chosen: new Map(lanes.chosen).set(guid, !isOpen(lanes, guid)) });
  }

  /** Selects an entity and leaves every lane where it is, under the pointer. */
  selectLane(guid: Guid): void {
    this.selectingHere = true;
    this.studio.view.selectEntity(guid);
    this.selectingHere = false;
  }
}
