import { trailOf } from "./history/trail";
import type { LayerContext } from "./layers/layer";
import type { Pen } from "./paint/pen";

/** No recording has the terrain. The grid lies at the subject's feet, and stays behind when it jumps. */
export function floorOf(pen: Pen, context: LayerContext): number {
  const placed = context.subject ?? context.entities[0];
  if (!placed) return pen.focus.z;
  const { body, accepted } = placed.entity;
  const airborne = body?.contact === false || accepted?.grounded === false;
  if (!airborne) return placed.place.z;
  return Math.min(
    ...trailOf(context, placed)
      .filter(({ place }) => pen.shows(place))
      .slice(-60)
      .map(({ place }) => place.z),
  );
}
