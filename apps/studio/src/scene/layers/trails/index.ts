import { distanceBetween } from "@dreamscope/core";
import { historyArrived$, historyReady, reachOf } from "../../history/recent";
import { trailOf } from "../../history/trail";
import type { Pen } from "../../paint/pen";
import { detailed } from "../crowding";
import type { Figure, Layer, Stage } from "../layer";

/** Footprints closer than this many pixels are joined into one line. */
const LEAST_STRIDE = 5;
/** With more entities than this, the others' trails are a quarter as long. */
const FEW = 20;

function paintTrail(pen: Pen, stage: Stage, figure: Figure): void {
  const prominent = figure === stage.subject;
  const reach = reachOf(stage.session) / (prominent || stage.figures.length <= FEW ? 1 : 4);
  const stride = LEAST_STRIDE * pen.metresPerPixel(figure.place);
  const trail = trailOf(stage, figure, reach);
  let from = trail[0]?.place;
  trail.forEach(({ frame, place, leapt }, index) => {
    if (from && !leapt) {
      if (trail[index + 1] && !trail[index + 1]?.leapt && distanceBetween(from, place) < stride) return;
      const freshness = 1 - (stage.moment.frame - frame) / reach;
      pen.line(from, place, {
        colour: "muted",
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
  changes: historyArrived$,
  ready: historyReady,
  paint(pen, stage) {
    for (const figure of detailed(stage)) paintTrail(pen, stage, figure);
  },
  legend: [{ label: "Where the body has been; broken where it was placed", colour: "muted", shape: "line" }],
};
