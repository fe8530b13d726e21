import { isMeasureName, MEASURES, type MeasureName } from "@dreamscope/core";
import type { Plot } from "@dreamscope/evidence";
import { BehaviorSubject } from "rxjs";
import { FeatureState } from "../../model/feature";
import type { Studio } from "../../model/studio";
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
export function replacePlot(studio: Studio, old: Plot, next?: Plot): void {
  const { plots } = studio.view$.value;
  const isNew = next && !plots.some(({ measure, guid }) => measure === next.measure && guid === next.guid);
  studio.view.change({ plots: plots.flatMap((each) => (each !== old ? [each] : isNew ? [next] : [])) });
}

/** Whether the list of measures is open. */
export class PlotPicker extends FeatureState {
  readonly picking$ = new BehaviorSubject(false);

  openPicker(): void {
    this.studio.view.showPanel("bottom", "plots");
    this.picking$.next(true);
  }
}
