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
import { workerQuery } from "../../model/worker-query";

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
    const { worker, queryClient } = this.studio;
    // The frame before is complete, so it is the same in each revision of a growing recording.
    const queries = [...new Set([guid, playerGuidOf(world) ?? guid])].map((each) =>
      workerQuery(worker, { handle, revision: 0 }, "entityAt", [toFrame(frame - 1), each]),
    );
    const worldOf = (found: readonly (Entity | null | undefined)[]): World => ({
      ...world,
      entities: new Map(found.flatMap((each) => (each ? [[each.guid, each] as const] : []))),
    });
    // Read at once where it is cached, or the marks would blink at each step within a frame.
    const cached = queries.map(({ queryKey }) => queryClient.getQueryData<Entity | null>(queryKey));
    if (!cached.includes(undefined)) return of(worldOf(cached));
    return forkJoin(queries.map((query) => queryClient.fetchQuery(query))).pipe(
      map(worldOf),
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
