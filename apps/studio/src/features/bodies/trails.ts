import { distanceBetween } from "@dreamscope/core";
import { historyReady, reachOf } from "../../scene/history/recent";
import { trailOf } from "../../scene/history/trail";
import { detailed } from "../../scene/layers/crowding";
import type { Layer, LayerContext, PlacedEntity } from "../../scene/layers/layer";
import { hasSparseBodies } from "../../scene/layers/unknowns";
import type { Pen } from "../../scene/paint/pen";

/** Points closer than this many pixels are joined into one line. */
const LEAST_STRIDE = 5;
/** With more entities than this, the others' trails are a quarter as long. */
const FEW = 20;

function paintTrail(pen: Pen, context: LayerContext, placed: PlacedEntity): void {
  const prominent = placed === context.subject;
  const reach = reachOf(context) / (prominent || context.entities.length <= FEW ? 1 : 4);
  const stride = LEAST_STRIDE * pen.metresPerPixel(placed.place);
  const trail = trailOf(context, placed, reach);
  let from = trail[0]?.place;
  trail.forEach(({ frame, place, snapped }, index) => {
    if (from && !snapped) {
      if (trail[index + 1] && !trail[index + 1]?.snapped && distanceBetween(from, place) < stride) return;
      const freshness = 1 - (context.moment.frame - frame) / reach;
      pen.line(from, place, {
        colour: "muted",
        // The way between two of a log's lines is unknown.
        dashed: hasSparseBodies(context.recording),
        width: prominent ? 1.8 : 1.2,
        opacity: (prominent ? 0.9 : 0.45) * Math.sqrt(freshness),
      });
    }
    from = place;
  });
}

export const trails: Layer = {
  id: "trails",
  label: "Trails",
  applies: ({ directory }) => directory.entities.length > 0,

  ready: historyReady,
  paint(pen, context) {
    for (const placed of detailed(context)) paintTrail(pen, context, placed);
  },
  legend: [{ label: "Where the body has been; broken where it was placed", colour: "muted", shape: "line" }],
};
