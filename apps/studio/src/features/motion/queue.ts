import { distanceBetween, type EventOf, type Place } from "@dreamscope/core";
import { FAIL_LIMIT, STALL_WINDOW_TICKS } from "@dreamscope/motion";
import { historyReady, recent } from "../../scene/history/recent";
import { detailed } from "../../scene/layers/crowding";
import type { Layer, LayerContext, PlacedEntity } from "../../scene/layers/layer";
import { describeOrigin, describePlace } from "../../scene/layers/wording";
import { type Pen, shifted } from "../../scene/paint/pen";
import { formatMetres } from "../../ui/format";

const COLOUR = "arm-interpolate";
/** For how many frames a lost waypoint stays crossed out. */
const LINGER = 30;
/** In pixels. */
const BADGE_ROOM = 26;

type Queue = EventOf<"queue">;

function paintWaypoints(pen: Pen, { place }: PlacedEntity, queue: Queue, selected: boolean): void {
  const { waypoints = [] } = queue;
  const tint = { colour: COLOUR, opacity: selected ? 1 : 0.5 };
  pen.path([place, ...waypoints], { ...tint, width: selected ? 2 : 1.25, onTop: selected });
  // If only some numbers stood on their waypoints, they would seem out of order.
  const room = BADGE_ROOM * pen.metresPerPixel(place);
  const spread = waypoints.every(
    (waypoint, index) => distanceBetween(waypoints[index - 1] ?? place, waypoint) > room,
  );
  const badge = spread ? "on" : "beside";
  waypoints.forEach((waypoint, index) => {
    pen.mark(waypoint, { ...tint, size: selected ? 3 : 2 });
    if (!selected) return;
    const isTail = index === waypoints.length - 1;
    pen.label(waypoint, String(index + 1), {
      colour: COLOUR,
      badge,
      priority: isTail && index > 8 ? 95 : 90 - index,
    });
    pen.target(waypoint, {
      describe: () => [
        `Waypoint ${index + 1} of ${queue.depth}`,
        describePlace(waypoint),
        `${formatMetres(distanceBetween(place, waypoint))} from the body`,
        describeOrigin(queue),
      ],
    });
  });
}

function paintStall(pen: Pen, { entity, place }: PlacedEntity, { depth, failCount, waypoints }: Queue): void {
  if (depth === 0) return;
  const ticks = entity.step?.stallTicks;
  const parts = [
    waypoints ? `queue ${depth}` : `queue ${depth}, waypoints unknown`,
    ticks !== undefined && `stall window ${ticks}/${STALL_WINDOW_TICKS}`,
    failCount !== undefined && `fails ${failCount}/${FAIL_LIMIT}`,
  ];
  pen.label(place, parts.filter(Boolean).join(" · "), {
    colour: failCount ? "warn" : COLOUR,
    priority: 48,
    below: true,
    gap: 16,
  });
}

function droppedWording({ change, clearedBy }: Queue): string {
  if (change === "cleared") return clearedBy ? `cleared by ${clearedBy.replace("-", " ")}` : "cleared";
  return change === "stalled" ? "dropped: stalled" : "dropped";
}

function paintLost(
  pen: Pen,
  queue: Queue,
  lost: readonly Place[],
  wording: string,
  age: number,
  labelled: boolean,
): void {
  const stroke = { colour: "warn", width: 1.6, opacity: 1 - (0.8 * age) / LINGER, onTop: true };
  for (const place of lost) {
    const arm = 4.5 * pen.metresPerPixel(place);
    pen.line(shifted(place, -arm, -arm, 0), shifted(place, arm, arm, 0), stroke);
    pen.line(shifted(place, -arm, arm, 0), shifted(place, arm, -arm, 0), stroke);
    pen.target(place, {
      describe: () => [`Waypoint ${wording}`, describePlace(place), describeOrigin(queue)],
    });
  }
  const last = lost.at(-1);
  if (last && labelled)
    pen.label(last, `${lost.length} ${wording} · frame ${queue.frame}`, {
      colour: "warn",
      priority: 52,
      below: true,
      gap: 10,
    });
}

function paintLosses(pen: Pen, context: LayerContext, { entity: { guid, queue } }: PlacedEntity): void {
  const now = context.moment.frame;
  const past = recent(context, ({ losses }) => losses, LINGER).filter((loss) => loss.guid === guid);
  const arrived = past.at(-1)?.frame === now;
  const own = queue?.frame === now && queue.change !== "reached" && !arrived ? [queue] : [];
  const losses = [...past, ...own].filter(({ pruned, dropped }) => pruned?.length || dropped?.length);
  for (const loss of losses) {
    const newest = loss === losses.at(-1);
    paintLost(pen, loss, loss.pruned ?? [], "pruned as duplicate", now - loss.frame, newest);
    paintLost(pen, loss, loss.dropped ?? [], droppedWording(loss), now - loss.frame, newest);
  }
}

export const queues: Layer = {
  id: "queues",
  label: "Queues",
  applies: ({ directory }) => Boolean(directory.types.queue),

  ready: historyReady,
  paint(pen, context) {
    for (const placed of detailed(context)) {
      const { queue } = placed.entity;
      if (queue) paintWaypoints(pen, placed, queue, placed === context.selected);
    }
    const { selected } = context;
    if (!selected?.entity.queue) return;
    paintStall(pen, selected, selected.entity.queue);
    paintLosses(pen, context, selected);
  },
  selection: ({ selected }) => selected?.entity.queue?.waypoints ?? [],
  legend: [
    { label: "Waypoints, from the body to the tail", colour: COLOUR, shape: "ring", glyph: "1" },
    { label: "Pruned, dropped or cleared in the last 30 frames", colour: "warn", shape: "fill", glyph: "×" },
  ],
};
