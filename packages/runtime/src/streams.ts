import { type Delta, type EventOf, isDelta, type World, type WorldEvent } from "@dreamscope/core";
import { filter, Observable } from "rxjs";

export type EntityDelta = EventOf<"entity">;
export type InventoryDelta = EventOf<"inventory">;

/** What a live runtime and a replay both offer. */
export interface Streams {
  /** Entity and inventory deltas together, in commit order. */
  readonly deltas$: Observable<Delta>;
  readonly entity$: Observable<EntityDelta>;
  readonly inventory$: Observable<InventoryDelta>;
  /** The world on subscription, then a snapshot after each run of deltas and each seek. */
  readonly state$: Observable<World>;
}

/** A snapshot travels in the same queue as the events, so it never overtakes those that it includes. */
export type Notice = WorldEvent | { readonly type: "snapshot"; readonly world: () => World };

export function streamsOf(notices$: Observable<Notice>, current: () => World | undefined): Streams {
  const deltas$ = notices$.pipe(
    filter((notice): notice is Delta => notice.type !== "snapshot" && isDelta(notice)),
  );
  return {
    deltas$,
    entity$: deltas$.pipe(filter((delta) => delta.type === "entity")),
    inventory$: deltas$.pipe(filter((delta) => delta.type === "inventory")),
    state$: new Observable<World>((subscriber) => {
      subscriber.add(
        notices$.subscribe({
          next: (notice) => notice.type === "snapshot" && subscriber.next(notice.world()),
          complete: () => subscriber.complete(),
        }),
      );
      const world = subscriber.closed ? undefined : current();
      if (world) subscriber.next(world);
    }),
  };
}
