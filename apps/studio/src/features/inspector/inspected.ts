import { type Entity, type Guid, playerGuidOf, toFrame, type World } from "@dreamscope/core";
import {
  catchError,
  combineLatest,
  debounceTime,
  distinctUntilChanged,
  EMPTY,
  forkJoin,
  map,
  type Observable,
  of,
  startWith,
  switchMap,
} from "rxjs";
import { FeatureState } from "../../model/feature";
import type { Moment } from "../../model/moments";

export interface Inspected {
  readonly entity: Entity;
  readonly world: World;
  readonly frame: number;
  /** The world at the end of the frame before, once that is known, and not during play. */
  readonly before?: World;
}

const REST_MS = 200;

/** Follows the selected entity, and the frame before it. */
export class Inspection extends FeatureState {
  /** Kept, since each event within a frame is a new moment with the same frame before. */
  private fetched: { readonly key: string; readonly before: World } | undefined;
  private readonly guid$ = this.studio.view$.pipe(
    map(({ entity, item }) => (item === undefined ? entity : undefined)),
    distinctUntilChanged(),
  );
  /** The entity in the inspector, while it is in the world. */
  private readonly inspected$ = this.latestOf(
    combineLatest([
      this.guid$,
      this.studio.moment$,
      this.studio.player.playing$.pipe(distinctUntilChanged()),
    ]).pipe(switchMap((inputs) => this.inspect(...inputs))),
    undefined,
  );
  private readonly restedAt$ = this.inspected$.pipe(
    map((inspected) => inspected?.frame),
    distinctUntilChanged(),
    debounceTime(REST_MS),
    startWith(undefined),
  );
  readonly followed$ = this.latestOf(combineLatest([this.inspected$, this.restedAt$]), [
    undefined,
    undefined,
  ]);

  /** Holds only what the rows read: the entity, and the player that its distance is from. */
  private fetchWorldBefore(moment: Moment, guid: Guid): Observable<World | undefined> {
    const { handle, world, frame } = moment;
    const guids = [...new Set([guid, playerGuidOf(world) ?? guid])];
    const key = [handle, frame, ...guids].join();
    if (this.fetched?.key === key) return of(this.fetched.before);
    return forkJoin(
      guids.map((each) => this.studio.worker.ask(moment, "entityAt", toFrame(frame - 1), each)),
    ).pipe(
      map((found) => {
        const entities = new Map(found.filter((each) => each !== null).map((each) => [each.guid, each]));
        this.fetched = { key, before: { ...world, entities } };
        return this.fetched.before;
      }),
      // The values are right without the marks of what changed.
      catchError(() => EMPTY),
      startWith(undefined),
    );
  }

  private inspect(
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
    return this.fetchWorldBefore(moment, entity.guid).pipe(map(compared));
  }
}
