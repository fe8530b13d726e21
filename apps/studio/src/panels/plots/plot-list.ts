import { isMeasureName, MEASURES, type MeasureName } from "@dreamscope/core";
import type { Plot } from "@dreamscope/evidence";
import { BehaviorSubject } from "rxjs";
import { changeView, showPanel, view$ } from "../../engine/view";
import type { LogKey } from "../../worker/log-numbers";

export const logMeasure = ({ tag, key }: LogKey): string => `log:${tag}:${key}`;

/** What a plot's `measure` names. A link may name something that this release does not have. */
export function sourceOf(measure: string): MeasureName | LogKey | undefined {
  if (isMeasureName(measure)) return measure;
  const [, tag, key] = /^log:([^:]+):(.+)$/.exec(measure) ?? [];
  return tag && key ? { tag, key } : undefined;
}

export const titleOf = (source: MeasureName | LogKey): string =>
  typeof source === "string" ? MEASURES[source].label : `[${source.tag}] ${source.key}`;

/** Puts another plot in its place, or none. No plot is there twice. */
export function replacePlot(old: Plot, next?: Plot): void {
  const { plots } = view$.value;
  const isNew = next && !plots.some(({ measure, guid }) => measure === next.measure && guid === next.guid);
  changeView({ plots: plots.flatMap((each) => (each !== old ? [each] : isNew ? [next] : [])) });
}

export const picking$ = new BehaviorSubject(false);

export function openPicker(): void {
  showPanel("bottom", "plots");
  picking$.next(true);
}
