import { distanceBetween, type EventOf, formatId, offsetBetween, type Place } from "@dreamscope/core";
import { selecting } from "../../model/view";
import { historyReady, recent } from "../../scene/history/recent";
import { snapOf } from "../../scene/history/snap";
import type { Layer, LayerContext } from "../../scene/layers/layer";
import { sizeOf } from "../../scene/layers/size";
import { describeOrigin, describePlace } from "../../scene/layers/wording";
import { type Pen, shifted } from "../../scene/paint/pen";
import { formatMetres } from "../../ui/format";
import { ARM_STYLES } from "../../ui/theme";

type Route = EventOf<"route">;

/** For how many frames an arc stays. The selection's newest route stays until the next. */
const LINGER = 90;
/** Another entity's arc is labelled from this many pixels long. */
const NOTABLE = 40;

function nameOf({ arm, effect }: Route): string {
  if (!arm) return effect === "snapped" ? "Snap" : "Placed";
  const { label } = ARM_STYLES[arm];
  return arm === "SteadyStateInterpolate" || arm === "UnroutedCatchUp" ? `${label}: snap` : label;
}

function arcBetween(from: Place, to: Place, sides: number): Place[] {
  const { x, y, z } = offsetBetween(from, to);
  const rise = Math.min(Math.hypot(x, y) * 0.25, 12);
  return Array.from({ length: sides + 1 }, (_, index) => {
    const share = index / sides;
    return shifted(from, x * share, y * share, z * share + 4 * rise * share * (1 - share));
  });
}

/** A snap into or out of another space has no length, and is drawn as an upright at the end that is here. */
function shapeOf(
  pen: Pen,
  { from, to }: Route,
): { places: Place[]; extent: string; pixels: number } | undefined {
  const [start, end] = [from && pen.shows(from) ? from : undefined, to && pen.shows(to) ? to : undefined];
  if (start && end) {
    const metres = distanceBetween(start, end);
    const pixels = metres / pen.metresPerPixel(pen.sees(start) ? start : end);
    return {
      places: arcBetween(start, end, pixels < 30 ? 6 : pixels < 600 ? 24 : 96),
      extent: formatMetres(metres, metres < 10 ? 2 : 1),
      pixels,
    };
  }
  const [here, there] = [start ?? end, start ? to : from];
  if (!here) return undefined;
  const upright = [0, 2, 4].map((rise) => shifted(here, 0, 0, rise));
  const extent = `${start ? "to" : "from"} ${there ? formatId(there.cell) : "an unknown place"}`;
  return { places: start ? upright : upright.reverse(), extent, pixels: NOTABLE };
}

function paintSnap(pen: Pen, context: LayerContext, route: Route, newest: boolean): void {
  const shape = shapeOf(pen, route);
  const selected = route.guid === context.view.entity;
  if (!shape || (!selected && shape.pixels < 4)) return;
  const { places, extent, pixels } = shape;
  const { world, frame } = context.moment;
  const style = route.arm && ARM_STYLES[route.arm];
  const freshness = Math.max(1 - (frame - route.frame) / LINGER, 0);
  const tint = { colour: style?.token ?? "text", opacity: newest && selected ? 1 : 0.15 + 0.7 * freshness };
  const stroke = { ...tint, width: selected && newest ? 2.4 : 1.6 };
  pen.path(places.slice(0, -1), stroke);
  pen.arrow(places.at(-2) as Place, places.at(-1) as Place, stroke);

  const entity = world.entities.get(route.guid);
  const inView = places.filter((place) => pen.sees(place));
  const middle = inView[inView.length >> 1];
  if (!middle) return;
  const summary = [nameOf(route), extent, route.placement, route.superseded && "superseded"]
    .filter(Boolean)
    .join(" · ");
  pen.target(middle, {
    describe: () => [
      summary,
      context.studio.nameFor(route.guid),
      `from ${route.from ? describePlace(route.from) : "unknown"}`,
      `to ${route.to ? describePlace(route.to) : "unknown"}`,
      describeOrigin(route),
    ],
    select: () => context.studio.player.goTo(route.frame, selecting(route)),
  });
  if (route.from && pixels >= NOTABLE)
    pen.body(route.from, { ...(entity && sizeOf(entity)), ...tint, ghost: true });
  if ((selected && newest) || pixels >= NOTABLE) {
    // Beside a body that has since taken another arm, it must not pass for the present.
    pen.label(middle, entity?.route?.frame === route.frame ? summary : `${summary} · frame ${route.frame}`, {
      colour: tint.colour,
      tag: style,
      priority: selected ? (newest ? 70 : 25) : 15,
      below: pixels < NOTABLE,
      gap: pixels < NOTABLE ? 12 : 6,
    });
  }
}

/** Oldest first. An entity's newest route comes from the world, so it shows before the past has arrived. */
function snapsOn(context: LayerContext): Route[] {
  const { moment, view } = context;
  const current = new Map<number, Route>();
  for (const { route, guid } of moment.world.entities.values()) {
    if (route && (moment.frame - route.frame < LINGER || guid === view.entity) && snapOf(route))
      current.set(guid, route);
  }
  const past = recent(context, ({ snaps }) => snaps, LINGER);
  return [...past.filter(({ guid, frame }) => current.get(guid)?.frame !== frame), ...current.values()];
}

export const arms: Layer = {
  id: "arms",
  label: "Arms",
  applies: ({ directory }) => Boolean(directory.types.route),

  ready: historyReady,
  paint(pen, context) {
    const snaps = snapsOn(context);
    const newest = new Map(snaps.map((route) => [route.guid, route]));
    for (const route of snaps) paintSnap(pen, context, route, newest.get(route.guid) === route);
  },
  selection(context) {
    const route = snapsOn(context).findLast(({ guid }) => guid === context.view.entity);
    return [route?.from, route?.to].filter((place) => place !== undefined);
  },
  legend: [
    {
      label: "A snap or teleport, in its arm's colour; click to go there",
      colour: "arm-teleport",
      shape: "line",
    },
    { label: "The pose that it left", colour: "arm-teleport", shape: "ghost" },
  ],
};
