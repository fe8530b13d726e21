import type { Guid } from "@dreamscope/core";
import { BehaviorSubject, distinctUntilChanged, map } from "rxjs";
import { session$ } from "../../../engine/session";
import { selectEntity, view$ } from "../../../engine/view";

interface OpenLanes {
  /** The entity last selected outside the timeline, whose lane opens and is scrolled to. */
  readonly revealed?: Guid;
  /** What the user opened or closed. */
  readonly chosen: ReadonlyMap<Guid, boolean>;
}

export const openLanes$ = new BehaviorSubject<OpenLanes>({ chosen: new Map() });

export const isOpen = ({ revealed, chosen }: OpenLanes, guid: Guid): boolean =>
  chosen.get(guid) ?? guid === revealed;

export function toggleLane(guid: Guid): void {
  const lanes = openLanes$.value;
  openLanes$.next({ ...lanes, chosen: new Map(lanes.chosen).set(guid, !isOpen(lanes, guid)) });
}

let selectingHere = false;

/** Selects an entity and leaves every lane where it is, under the pointer. */
export function selectLane(guid: Guid): void {
  selectingHere = true;
  selectEntity(guid);
  selectingHere = false;
}

view$
  .pipe(
    map(({ entity }) => entity),
    distinctUntilChanged(),
  )
  .subscribe((revealed) => selectingHere || openLanes$.next({ ...openLanes$.value, revealed }));

session$
  .pipe(
    map((session) => session?.handle),
    distinctUntilChanged(),
  )
  .subscribe(() => openLanes$.next({ revealed: view$.value.entity, chosen: new Map() }));
