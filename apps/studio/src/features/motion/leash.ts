// Braking follows the leash's offset, not the body's distance from the anchor, and a leash never pulls.
// So the tether has no arrow, and the rings only give scale.

import {
  type EventOf,
  leashOffsetOf,
  length,
  type Place,
  shortestFloat32,
  type Vec3,
} from "@dreamscope/core";
import { detailed } from "../../scene/layers/crowding";
import type { Layer, LayerContext, PlacedEntity } from "../../scene/layers/layer";
import { describeOrigin, describePlace } from "../../scene/layers/wording";
import { type Pen, shifted } from "../../scene/paint/pen";
import { formatMetres, formatNumber } from "../../ui/format";
import { leashEffectOf } from "./leash-effect";

/** A tick's step is a few centimetres, so it is magnified by one of these until it is this many pixels long. */
const MAGNIFICATIONS = [1, 2, 5, 10, 20, 50, 100];
const LEAST_ARROW = 36;

const stepNow = (
  { entity: { step } }: PlacedEntity,
  { moment }: LayerContext,
): EventOf<"step"> | undefined => (step?.frame === moment.frame ? step : undefined);

const isChanged = (step: EventOf<"step"> | undefined): boolean =>
  step !== undefined && leashEffectOf(step) !== "none";

function paintStep(pen: Pen, place: Place, step: EventOf<"step">): void {
  const [wanted, braked] = [length(step.wanted), length(step.braked)];
  const longer = Math.max(wanted, braked);
  if (!(longer > 0)) return;
  const scale = pen.metresPerPixel(place);
  const times = MAGNIFICATIONS.find((each) => longer * each >= LEAST_ARROW * scale) ?? 100;
  const arrow = ({ x, y, z }: Vec3, side: number, colour: string): Place => {
    const aside = (side * (0.4 + 5 * scale)) / (wanted || 1);
    const from = shifted(place, step.wanted.y * aside, -step.wanted.x * aside, 0);
    const to = shifted(from, x * times, y * times, z * times);
    pen.arrow(from, to, { colour, width: isChanged(step) ? 2 : 1.25, opacity: isChanged(step) ? 1 : 0.7 });
    pen.target(to, {
      describe: () => [
        "This tick's step",
        `wanted ${formatMetres(wanted, 3)}`,
        `after the leash ${formatMetres(braked, 3)}`,
        `drawn × ${times}`,
        describeOrigin(step),
      ],
    });
    return to;
  };
  const wantedTip = arrow(step.wanted, -1, "muted");
  const brakedTip = arrow(step.braked, 1, isChanged(step) ? "bad" : "good");
  const effect = leashEffectOf(step);
  if (effect === "none") {
    const text = `step ${formatMetres(wanted)} · not braked`;
    pen.label(brakedTip, text, { colour: "good", priority: 12, below: true });
    return;
  }
  pen.label(wantedTip, `wanted ${formatMetres(wanted, 3)} · drawn × ${times}`, {
    colour: "muted",
    priority: 55,
  });
  const factor = formatNumber(step.brake !== undefined && step.brake < 1 ? step.brake : braked / wanted);
  const change = effect === "pulled" ? "turned or lengthened by the leash" : `braked × ${factor}`;
  pen.label(brakedTip, `${change} · ${formatMetres(braked, 3)}`, {
    colour: "bad",
    priority: 60,
    below: true,
  });
}

function paintRings(pen: Pen, { entity }: PlacedEntity, leash: EventOf<"leash">, anchor: Place): void {
  const { start, max } = leash;
  if (start !== undefined) {
    pen.disc(anchor, start, { colour: "good", opacity: 0.06 });
    pen.ring(anchor, start, { colour: "good", opacity: 0.85 }, `leash start ${shortestFloat32(start)} m`);
  }
  if (max !== undefined)
    pen.ring(anchor, max, { colour: "bad", opacity: 0.6 }, `leash max ${shortestFloat32(max)} m`);
  const offset = leashOffsetOf(entity);
  const offsetText = offset === undefined ? "offset unknown" : `offset ${formatMetres(offset)}`;
  pen.target(anchor, {
    describe: () => [
      "Leash anchor",
      describePlace(anchor),
      offsetText,
      "Braking follows the offset, not this distance.",
      describeOrigin(leash),
    ],
  });
  if (offset !== undefined && offset > 60 * pen.metresPerPixel(anchor)) {
    pen.label(anchor, `anchor · ${offsetText}`, { colour: "good", priority: 40, below: true, gap: 8 });
  }
}

function paintLeash(pen: Pen, context: LayerContext, placed: PlacedEntity): void {
  const { leash } = placed.entity;
  const selected = placed === context.selected;
  const step = stepNow(placed, context);
  if (selected && step && leash?.armed) paintStep(pen, placed.place, step);
  if (selected && leash && !leash.armed)
    pen.label(placed.place, "leash disarmed", { colour: "muted", priority: 40, below: true, gap: 10 });
  if (!leash?.armed) return;
  if (!leash.anchor) {
    if (selected)
      pen.label(placed.place, "leash armed · anchor unknown", {
        colour: "good",
        priority: 40,
        below: true,
        gap: 10,
      });
    return;
  }
  const tint = { colour: isChanged(step) ? "bad" : "good", opacity: selected || isChanged(step) ? 1 : 0.45 };
  pen.line(leash.anchor, placed.place, { ...tint, dashed: true });
  pen.ring(leash.anchor, (selected ? 5 : 3) * pen.metresPerPixel(leash.anchor), {
    ...tint,
    width: selected ? 2 : 1,
  });
  if (selected) paintRings(pen, placed, leash, leash.anchor);
}

export const leashes: Layer = {
  id: "leashes",
  label: "Leashes",
  applies: ({ directory }) => Boolean(directory.types.leash),
  paint(pen, context) {
    const braking = context.entities.filter((placed) => isChanged(stepNow(placed, context)));
    for (const placed of new Set([...detailed(context), ...braking])) paintLeash(pen, context, placed);
  },
  selection({ selected }) {
    const leash = selected?.entity.leash;
    return leash?.armed && leash.anchor ? [leash.anchor] : [];
  },
  legend: [
    { label: "Tether to the anchor; if sound, it never pulls", colour: "good", shape: "dashed" },
    { label: "Start, for scale: braking follows the offset", colour: "good", shape: "ring" },
    { label: "Max, for scale", colour: "bad", shape: "ring" },
    { label: "Wanted step, magnified", colour: "muted", shape: "line" },
    { label: "Step after the leash; red when it differs", colour: "bad", shape: "line" },
  ],
};
