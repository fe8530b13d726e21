import {
  distanceBetween,
  type Entity,
  formatId,
  type Guid,
  headingOf,
  kindOf,
  PhysicsState,
  physicsStateOf,
  rotationOf,
  serverEventOf,
} from "@dreamscope/core";
import { floorOf } from "../../scene/floor";
import { isCrowded } from "../../scene/layers/crowding";
import type { Layer, LayerContext, PlacedEntity } from "../../scene/layers/layer";
import { sizeOf } from "../../scene/layers/size";
import { whyBodyIsUnknown } from "../../scene/layers/unknowns";
import { colourFor, describeOrigin, describePlace } from "../../scene/layers/wording";
import { type Pen, shifted, type Target } from "../../scene/paint/pen";
import { formatMetres, formatNumber } from "../../ui/format";
import { ARM_STYLES } from "../../ui/theme";
import { bodyShapes } from "../world";

const MOST_NAMES = 14;
/** From further off than this, in metres, a crowd's headings are only noise. */
const HEADING_RANGE = 150;

const isUndrawn = (entity: Entity): boolean =>
  entity.presence?.drawn === false ||
  ((physicsStateOf(entity) ?? 0) & (PhysicsState.Hidden | PhysicsState.NoDraw)) !== 0;

function describe({ entity, place }: PlacedEntity, context: LayerContext): string[] {
  const { studio, player } = context;
  const pose = entity.body ?? serverEventOf(entity);
  return [
    studio.nameFor(entity.guid),
    `${formatId(entity.guid)} · ${kindOf(entity) ?? "kind unknown"}`,
    describePlace(place),
    pose?.rotation ? `heading ${formatNumber(headingOf(pose.rotation), 1)}°` : "heading unknown",
    entity.route?.arm && `last arm: ${ARM_STYLES[entity.route.arm].label}`,
    player &&
      player.entity !== entity &&
      `${formatMetres(distanceBetween(place, player.place))} from the player`,
    isUndrawn(entity) && "the client does not draw it",
    whyBodyIsUnknown(entity, context),
    pose && describeOrigin(pose),
  ].filter((line) => typeof line === "string");
}

function paintName(
  pen: Pen,
  context: LayerContext,
  placed: PlacedEntity,
  height: number,
  priority: number,
): void {
  const { entity, place } = placed;
  const prominent = placed === context.selected || placed === context.player;
  const name = context.studio.nameFor(entity.guid);
  const text = placed === context.player && !/\bplayer\b/i.test(name) ? `${name} (player)` : name;
  const size = sizeOf(entity);
  const radius = height * Math.min(size.radius / size.height, 0.5);
  const head = shifted(place, 0, 0, height - radius);
  pen.label(head, text, {
    colour: prominent ? "text" : "muted",
    priority: placed === context.selected ? 100 : prominent ? 45 : priority,
    gap: 4 + Math.min(radius / pen.metresPerPixel(head), 100),
    tag: entity.route?.arm && ARM_STYLES[entity.route.arm],
  });
}

/** A crowd has hundreds, and closures for each would be made anew in every picture. */
class BodyTarget implements Target {
  constructor(
    private readonly placed: PlacedEntity,
    private readonly context: LayerContext,
  ) {}

  get guid(): Guid {
    return this.placed.entity.guid;
  }

  describe(): string[] {
    return describe(this.placed, this.context);
  }

  select(): void {
    this.context.studio.view.selectEntity(this.guid);
  }
}

function paint(pen: Pen, context: LayerContext): void {
  // The highest priority comes first.
  const named: { placed: PlacedEntity; height: number; priority: number }[] = [];
  const nameRange = isCrowded(context) ? pen.distance / 3 : Infinity;
  const packed = isCrowded(context) && pen.distance > HEADING_RANGE;
  const shapeOf = bodyShapes(pen, context);
  for (const placed of context.entities) {
    const { entity, place } = placed;
    const { radius, height: ownHeight, scenery } = sizeOf(entity);
    const selected = placed === context.selected;
    // The Contacts layer draws the spheres that collide, and a solid body would hide them.
    const asSpheres =
      placed === context.subject && entity.resolve?.radius && context.view.layers.contacts !== false;
    const shape = shapeOf(placed);
    // The World layer draws a fixture that has a shape, and a selected one gets only its outline here.
    const isMesh = shape?.spheres.length === 0;
    const opacity = asSpheres ? 0.08 : isUndrawn(entity) ? 0.25 : scenery && !selected ? 0.55 : 1;
    const height =
      isMesh && !selected
        ? shape.height
        : pen.body(place, {
            colour: colourFor(entity, context),
            opacity: isMesh ? 0 : opacity,
            rotation: (scenery || packed) && !selected ? undefined : rotationOf(entity),
            radius: shape?.spheres[0]?.radius ?? radius,
            height: shape?.height ?? ownHeight,
            spheres: isMesh || (packed && !selected) ? undefined : shape?.spheres,
            ghost: entity.presence?.noBody !== undefined && !entity.body,
            selected: selected && !asSpheres,
          });
    pen.target(place, new BodyTarget(placed, context), height);
    if (asSpheres && context.entities.length === 1) continue;
    const away = distanceBetween(pen.focus, place);
    const priority = (scenery ? 0 : 5) + 5 / (1 + away);
    if (selected || placed === context.player) paintName(pen, context, placed, height, 0);
    else if (away < nameRange && priority > (named[MOST_NAMES - 1]?.priority ?? 0) && pen.sees(place)) {
      named.splice(named.findLastIndex((each) => each.priority >= priority) + 1, 0, {
        placed,
        height,
        priority,
      });
      named.length = Math.min(named.length, MOST_NAMES);
    }
  }
  for (const { placed, height, priority } of named) paintName(pen, context, placed, height, priority);

  const { selected } = context;
  // A fixture or an item has no body to be unknown.
  const unknown = selected && !sizeOf(selected.entity).scenery && whyBodyIsUnknown(selected.entity, context);
  if (unknown) pen.label(selected.place, unknown, { colour: "muted", priority: 42, below: true, gap: 10 });

  const place = context.subject?.place;
  const floor = place && { ...place, z: floorOf(pen, context) };
  if (!place || !floor || floor.z === place.z) return;
  pen.line(place, floor, { colour: "muted", dashed: true });
  pen.ring(floor, 0.3, { colour: "muted" });
}

export const bodies: Layer = {
  id: "bodies",
  label: "Bodies",
  applies: ({ directory }) => directory.entities.length > 0,
  paint,
  selection: ({ selected }) =>
    selected ? [shifted(selected.place, 0, 0, sizeOf(selected.entity).height)] : [],
  legend: [
    { label: "The local player", colour: "text", shape: "body" },
    {
      label: "A remote, in its last arm's colour; the wedge is its heading",
      colour: "arm-interpolate",
      shape: "body",
    },
    { label: "No arm known; faint if the client does not draw it", colour: "muted", shape: "body" },
  ],
};
