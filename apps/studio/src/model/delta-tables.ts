// The lists of entities and items are kept by the delta stream. A seek gives a table whole, on `state$`. From there
// on only `entity$` or `inventory$` changes it, through the reducer that the recording itself uses.

import { applyEvent, createWorld, type Delta, type Guid, type World } from "@dreamscope/core";
import { BehaviorSubject, type Observable } from "rxjs";
import { FeatureState } from "./feature";

type TableName = "entities" | "items";

export interface DeltaTable<Name extends TableName> {
  readonly rows: World[Name];
  /** The GUIDs whose deltas made the newest change. None after a seek. */
  readonly committed: ReadonlySet<Guid>;
}

export class DeltaTables extends FeatureState {
  /** Only an entity's `delta` is kept up. Its body and its packets are no deltas: read those from the moment. */
  readonly entities$ = this.follow("entities", this.studio.moments.replay.entity$);
  readonly items$ = this.follow("items", this.studio.moments.replay.inventory$);

  private follow<Name extends TableName>(
    name: Name,
    deltas$: Observable<Delta>,
  ): BehaviorSubject<DeltaTable<Name>> {
    const { moments, moment$ } = this.studio;
    const table$ = new BehaviorSubject<DeltaTable<Name>>({
      rows: moment$.value.world[name],
      committed: new Set(),
    });
    // A run of deltas changes one copy of the table, which is shown when `state$` says that the run is over.
    let draft: { readonly world: World; readonly committed: Set<Guid> } | undefined;
    this.own(
      deltas$.subscribe((delta) => {
        const rows: ReadonlyMap<Guid, unknown> = table$.value.rows;
        draft ??= { world: { ...createWorld(), [name]: new Map(rows) }, committed: new Set() };
        applyEvent(draft.world, delta);
        draft.committed.add(delta.guid);
      }),
    );
    this.own(
      moments.replay.state$.subscribe((world) => {
        const rows = (moments.isSnapshot ? world : draft?.world)?.[name] ?? table$.value.rows;
        if (rows !== table$.value.rows) table$.next({ rows, committed: draft?.committed ?? new Set() });
        draft = undefined;
      }),
    );
    return table$;
  }
}
