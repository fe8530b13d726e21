import {
  distanceBetween,
  type Entity,
  type Place,
  serverEventOf,
  serverPlaceOf,
  shownPlaceOf,
  type World,
} from "@dreamscope/core";
import { detailed } from "../../scene/layers/crowding";
import type { Layer, LayerContext, PlacedEntity } from "../../scene/layers/layer";
import { sizeOf } from "../../scene/layers/size";
import { currentShadowOf } from "../../scene/layers/unknowns";
import { colourFor, describeOrigin, describePlace } from "../../scene/layers/wording";
import type { Pen } from "../../scene/paint/pen";
import { formatMetres } from "../../ui/format";

/** Closer than this many pixels, a ghost only blurs its body's edge. */
const LEAST_APART = 3;

function paintGhost(pen: Pen, context: LayerContext, placed: PlacedEntity): void {
  const { entity, place } = placed;
  const event = serverEventOf(entity);
  const server = event?.place;
  if (!server || !entity.body) return;
  const selected = placed === context.selected;
  if (!pen.shows(server)) {
    if (selected)
      pen.label(place, `server has it at ${describePlace(server)}`, {
        colour: "warn",
        priority: 50,
        below: true,
      });
    return;
  }
  const apart = distanceBetween(place, server);
  const pixels = apart / pen.metresPerPixel(place);
  if (pixels < LEAST_APART) return;
  const tint = { colour: colourFor(entity, context), opacity: selected ? 1 : 0.5 };
  const height = pen.body(server, {
    ...sizeOf(entity),
    ...tint,
    ghost: true,
    rotation: selected ? event.rotation : undefined,
  });
  pen.line(place, server, { ...tint, opacity: tint.opacity * 0.6, dashed: true });
  const describe = (): string[] => [
    `Server position of ${context.studio.nameFor(entity.guid)}`,
    describePlace(server),
    `${formatMetres(apart)} from the body`,
    describeOrigin(event),
  ];
  pen.target(server, { describe, select: () => context.studio.view.selectEntity(entity.guid) }, height);
  if (selected && pixels > 40)
    pen.label(server, `server · ${formatMetres(apart, 1)}`, {
      colour: "muted",
      priority: 30,
      below: true,
      gap: 10,
    });
}

/** Where the newest motion command sends the entity: the target's body, or else the place that it names. */
function destinationOf({ motion, route }: Entity, world: World): Place | undefined {
  if (!motion) return undefined;
  if (route && route.frame > motion.frame && route.steps?.includes("cancel-move-to")) return undefined;
  const guid = motion.kind === "move-to-object" ? motion.target : motion.stickTo;
  const target = guid ? world.entities.get(guid) : undefined;
  return (
    (target && shownPlaceOf(target)) ?? (motion.kind.startsWith("move-to") ? motion.destination : undefined)
  );
}

function paintMoveTo(pen: Pen, context: LayerContext, placed: PlacedEntity): void {
  const { motion } = placed.entity;
  const destination = destinationOf(placed.entity, context.moment.world);
  if (!destination || !motion) return;
  const selected = placed === context.selected;
  const stroke = { colour: "accent", opacity: selected ? 0.9 : 0.3 };
  const title = motion.kind.startsWith("move-to") ? "move-to target" : "told to stick to";
  pen.arrow(placed.place, destination, { ...stroke, dashed: true });
  pen.ring(destination, Math.max(motion.stopDistance ?? 0, 6 * pen.metresPerPixel(destination)), stroke);
  if (!selected) return;
  pen.label(destination, title, { colour: "accent", priority: 35, below: true, gap: 12 });
  pen.target(destination, { describe: () => [title, describePlace(destination), describeOrigin(motion)] });
}

function paintShadow(pen: Pen, { selected, moment }: LayerContext): void {
  const shadow = selected && currentShadowOf(selected.entity, moment.frame);
  if (!shadow || distanceBetween(shadow, selected.place) < LEAST_APART * pen.metresPerPixel(shadow)) return;
  pen.ring(shadow, sizeOf(selected.entity).radius, { colour: "warn" });
  pen.label(shadow, "collision shadow", { colour: "warn", priority: 35, below: true, gap: 10 });
}

export const server: Layer = {
  id: "server",
  label: "Server",
  applies: ({ directory }) => directory.entities.length > 0,
  paint(pen, context) {
    for (const placed of detailed(context)) {
      paintGhost(pen, context, placed);
      paintMoveTo(pen, context, placed);
    }
    paintShadow(pen, context);
  },
  selection: ({ selected }) =>
    [selected && serverPlaceOf(selected.entity)].filter((place) => place !== undefined),
  legend: [
    { label: "Where the server last put it", colour: "arm-interpolate", shape: "ghost" },
    { label: "Move-to or sticky target, with its stop distance", colour: "accent", shape: "dashed" },
    { label: "Collision shadow, in the frame that left it apart", colour: "warn", shape: "ring" },
  ],
};
