import type { Guid } from "@dreamscope/core";
import { DEFAULT_VIEW, type View } from "@dreamscope/evidence";
import { BehaviorSubject } from "rxjs";
import { useValue } from "./use-value";

/** The one selection and the one playhead, with all else that a link restores. Its frame is the wanted one. */
export const view$ = new BehaviorSubject<View>(DEFAULT_VIEW);

export const changeView = (change: Partial<View>): void => view$.next({ ...view$.value, ...change });

export const useView = <Part>(select: (view: View) => Part): Part => useValue(view$, select);

/** The change that puts an item, or else an entity, in the inspector. An item covers the entity, so it is cleared. */
export function selecting({ guid, item }: { readonly guid?: Guid; readonly item?: Guid }): Partial<View> {
  if (item !== undefined) return { item };
  return guid === undefined ? {} : { entity: guid, item: undefined };
}

export const selectEntity = (entity: Guid | undefined): void => changeView({ entity, item: undefined });

export const showPanel = (area: keyof View["panels"], id: string): void =>
  changeView({ panels: { ...view$.value.panels, [area]: id } });

export const setLayer = (id: string, shown: boolean): void =>
  changeView({ layers: { ...view$.value.layers, [id]: shown } });

export const setFilter = (list: string, text: string): void =>
  changeView({ filters: { ...view$.value.filters, [list]: text } });

/** Adds a plot that follows the selection, and shows it. */
export function plot(measure: string): void {
  const { plots } = view$.value;
  if (!plots.some((each) => each.measure === measure && each.guid === undefined)) {
    changeView({ plots: [...plots, { measure }] });
  }
  showPanel("bottom", "plots");
}
