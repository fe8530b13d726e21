import { trailOf } from "./history/trail";
import type { LayerContext } from "./layers/layer";
import type { Pen } from "./paint/pen";

/** No recording has the terrain. The grid lies at the subject's feet, and stays behind when it jumps. */
export function floorOf(pen: Pen, context: LayerContext): number {
  const figure = context.subject ?? context.figures[0];
  if (!figure) return pen.focus.z;
  const { body, accepted } = figure.entity;
  const airborne = body?.contact === false || accepted?.grounded === false;
  if (!airborne) return figure.place.z;
  return Math.min(
    ...trailOf(context, figure)
      .filter(({ place }) => pen.shows(place))
      .slice(-60)
      .map(({ place }) => place.z),
  );
}
