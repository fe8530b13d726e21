import { type Entity, type Guid, playerGuidOf, toFrame, type World } from "@dreamscope/core";
import {
  catchError,
  combineLatest,
  distinctUntilChanged,
  EMPTY,
  forkJoin,
  map,
  type Observable,
  of,
  startWith,
  switchMap,
} from "rxjs";
import { type Moment, moment$ } from "../../engine/moment";
import { playing$ } from "../../engine/transport";
import { latestOf } from "../../engine/use-value";
import { view$ } from "../../engine/view";
import { ask } from "../../engine/worker";

export interface Inspected {
  readonly entity: Entity;
  readonly world: World;
  readonly frame: number;
  /** The world at the end of the frame before, once that is known, and not during play. */
  readonly before?: World;
}

/** Kept, since each event within a frame is a new moment with the same frame before. */
let fetched: { readonly key: string; readonly before: World } | undefined;

/** Holds only what the rows read: the entity, and the player that its distance is from. */
function fetchWorldBefore(moment: Moment, guid: Guid): Observable<World | undefined> {
  const { handle, world, frame } = moment;
  const guids = [...new Set([guid, playerGuidOf(world) ?? guid])];
  const key = [handle, frame, ...guids].join();
  if (fetched?.key === key) return of(fetched.before);
  return forkJoin(guids.map((each) => ask(moment, "entityAt", toFrame(frame - 1), each))).pipe(
    map((found) => {
      const entities = new Map(found.filter((each) => each !== null).map((each) => [each.guid, each]));
      fetched = { key, before: { ...world, entities } };
      return fetched.before;
    }),
    // The values are right without the marks of what changed.
    catchError(() => EMPTY),
    startWith(undefined),
  );
}

function inspect(
  guid: Guid | undefined,
  moment: Moment,
  playing: boolean,
): Observable<Inspected | undefined> {
  const { world, worldBefore, frame } = moment;
  const entity = guid === undefined ? undefined : world.entities.get(guid);
  if (!entity) return of(undefined);
  const compared = (before?: World): Inspected => ({ entity, world, frame, before });
  if (playing || frame === 0) return of(compared());
  if (worldBefore) return of(compared(worldBefore));
  return fetchWorldBefore(moment, entity.guid).pipe(map(compared));
}

const guid$ = view$.pipe(
  map(({ entity, item }) => (item === undefined ? entity : undefined)),
  distinctUntilChanged(),
);

/** The entity in the inspector, while it is in the world. */
export const inspected$ = latestOf(
  combineLatest([guid$, moment$, playing$.pipe(distinctUntilChanged())]).pipe(
    switchMap((inputs) => inspect(...inputs)),
  ),
  undefined,
);
