import { createWorld, type Delta } from "@dreamscope/core";
import { BehaviorSubject } from "rxjs";
import { FeatureState } from "../../model/feature";
import type { Studio } from "../../model/studio";
import { positionAfter } from "../../worker/indexed-events";
import type { Position } from "../../worker/position";
import { type EventRow, keyOfRow } from "./event-row";

/** As many as the table holds to one side of the playhead. */
export const MOST_RECENT = 1000;

interface Feed {
  /** The deltas up to here have committed: the position of the last seek, or just after the newest delta. */
  readonly committedTo: Position;
  /** The newest deltas since that seek, oldest first. */
  readonly recent: readonly EventRow[];
  /** The keys of the rows that the newest run of deltas committed. */
  readonly committed: ReadonlySet<string>;
}

/** What the Deltas table knows from `deltas$`. The worker adds the rows from before the last seek, and those ahead. */
export class DeltaFeed extends FeatureState {
  readonly feed$ = new BehaviorSubject<Feed>(this.emptyFeed());
  private arriving: EventRow[] = [];
  private worldBefore = createWorld();
  /** The newest delta about each thing within the run that is arriving. */
  private readonly newest = { entity: new Map<number, Delta>(), inventory: new Map<number, Delta>() };

  constructor(studio: Studio) {
    super(studio);
    const { moments } = studio;
    this.own(moments.replay.deltas$.subscribe((delta) => this.take(delta)));
    this.own(
      moments.replay.state$.subscribe((world) => {
        if (moments.isSnapshot) this.feed$.next(this.emptyFeed());
        else this.showArrived();
        this.worldBefore = world;
        this.arriving = [];
        this.newest.entity.clear();
        this.newest.inventory.clear();
      }),
    );
  }

  private emptyFeed(): Feed {
    const { frame, event, eventCount } = this.studio.moment$.value;
    return { committedTo: { frame, event: event ?? eventCount }, recent: [], committed: new Set() };
  }

  private take(delta: Delta): void {
    const { entities, items } = this.worldBefore;
    const newest = this.newest[delta.type];
    const prior =
      newest.get(delta.guid) ??
      (delta.type === "entity" ? entities.get(delta.guid)?.delta : items.get(delta.guid));
    newest.set(delta.guid, delta);
    this.arriving.push({ event: delta, index: this.studio.moments.indexOf(delta), prior });
  }

  private showArrived(): void {
    const arrived = this.arriving.slice(-MOST_RECENT);
    const last = arrived.at(-1);
    if (!last) return;
    this.feed$.next({
      committedTo: positionAfter(last),
      recent: this.feed$.value.recent.concat(arrived).slice(-MOST_RECENT),
      committed: new Set(arrived.map(keyOfRow)),
    });
  }
}
