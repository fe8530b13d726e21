import type { Guid } from "@dreamscope/core";
import { DEFAULT_VIEW, type View } from "@dreamscope/evidence";
import { BehaviorSubject } from "rxjs";

/** The change that puts an item, or else an entity, in the inspector. An item covers the entity, so it is cleared. */
export function selecting({ guid, item }: { readonly guid?: Guid; readonly item?: Guid }): Partial<View> {
  if (item !== undefined) return { item };
  return guid === undefined ? {} : { entity: guid, item: undefined };
}

/** The one selection and the one playhead, with all else that a link restores. */
export class ViewStore {
  /** Its frame and event are the wanted position. The moment is the one that has arrived. */
  readonly current$ = new BehaviorSubject<View>(DEFAULT_VIEW);

  change(change: Partial<View>): void {
    this.current$.next({ ...this.current$.value, ...change });
  }

  selectEntity(entity: Guid | undefined): void {
    this.change({ entity, item: undefined });
  }

  showPanel(area: keyof View["panels"], id: string): void {
    this.change({ panels: { ...this.current$.value.panels, [area]: id } });
  }

  setLayer(id: string, shown: boolean): void {
    this.change({ layers: { ...this.current$.value.layers, [id]: shown } });
  }

  setFilter(list: string, text: string): void {
    this.change({ filters: { ...this.current$.value.filters, [list]: text } });
  }

  /** Adds a plot that follows the selection, and shows it. */
  plot(measure: string): void {
    const { plots } = this.current$.value;
    if (!plots.some((each) => each.measure === measure && each.guid === undefined)) {
      this.change({ plots: [...plots, { measure }] });
    }
    this.showPanel("bottom", "plots");
  }
}
