import { type Guid, length, offsetBetween, type Place, shownPlaceOf, type World } from "@dreamscope/core";
import { BehaviorSubject } from "rxjs";
import { FeatureState } from "../model/feature";
import { formatMetres } from "../ui/format";
import type { LayerContext } from "./layers/layer";
import { type Pen, shifted } from "./paint/pen";

/** An end on an entity keeps to it as the playhead moves. */
type End = { readonly guid: Guid } | { readonly place: Place };

function placeOf(end: End, world: World): Place | undefined {
  if ("place" in end) return end.place;
  const entity = world.entities.get(end.guid);
  return entity && shownPlaceOf(entity);
}

/** The measuring tool. */
export class MeasureTool extends FeatureState {
  /** The ends chosen so far; null while the tool is put away. */
  readonly measure$ = new BehaviorSubject<readonly End[] | null>(null);

  toggleMeasure(): void {
    this.measure$.next(this.measure$.value ? null : []);
  }

  /** A third end starts a new measurement. */
  addEnd(end: End): void {
    const ends = this.measure$.value ?? [];
    this.measure$.next(ends.length === 1 ? [...ends, end] : [end]);
  }

  /** Paints the measurement, and gives it in words. */
  paintMeasure(pen: Pen, context: LayerContext): string | undefined {
    const ends = this.measure$.value?.map((end) => placeOf(end, context.moment.world));
    if (!ends) return undefined;
    const stroke = { colour: "text", width: 1.6, onTop: true };
    for (const end of ends) if (end) pen.mark(end, { colour: "text", size: 5, hollow: true });
    const [from, to] = ends;
    if (ends.length < 2)
      return `Click the ${ends.length === 0 ? "first" : "second"} end, or press Shift M for the selection`;
    if (!from || !to) return "One end has no place at this frame";
    if (!pen.shows(from) || !pen.shows(to)) return "One end is in another space";
    const { x, y, z } = offsetBetween(from, to);
    const metres = formatMetres(length({ x, y, z }), 3);
    pen.line(from, to, stroke);
    pen.path([from, shifted(from, x, y, 0), to], { ...stroke, width: 1, opacity: 0.5, dashed: true });
    pen.label(shifted(from, x / 2, y / 2, z / 2), metres, { priority: 200 });
    return `${metres} · level ${formatMetres(Math.hypot(x, y), 3)} · rise ${formatMetres(z, 3)}`;
  }
}
