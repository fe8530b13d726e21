import {
  distanceBetween,
  type Entity,
  formatId,
  headingOf,
  kindOf,
  PhysicsState,
  physicsStateOf,
  serverEventOf,
} from "@dreamscope/core";
import { nameFor } from "../../../engine/names";
import { ARM_STYLES } from "../../../engine/theme";
import { selectEntity } from "../../../engine/view";
import { formatMetres, formatNumber } from "../../../ui/format";
import { floorOf } from "../../floor";
import { type Pen, shifted } from "../../paint/pen";
import { isCrowded } from "../crowding";
import type { Figure, Layer, Stage } from "../layer";
import { colourFor, describeOrigin, describePlace } from "../wording";
import { sizeOf } from "./size";

const MOST_NAMES = 14;
/** From further off than this, in metres, a crowd's headings are only noise. */
const HEADING_RANGE = 150;

const isUndrawn = (entity: Entity): boolean =>
  entity.presence?.drawn === false ||
  ((physicsStateOf(entity) ?? 0) & (PhysicsState.Hidden | PhysicsState.NoDraw)) !== 0;

function describe({ entity, place }: Figure, { player }: Stage): string[] {
  const pose = entity.body ?? serverEventOf(entity);
  return [
    nameFor(entity.guid),
    `${formatId(entity.guid)} · ${kindOf(entity) ?? "kind unknown"}`,
    describePlace(place),
    pose?.rotation ? `heading ${formatNumber(headingOf(pose.rotation), 1)}°` : "heading unknown",
    entity.route?.arm && `last arm: ${ARM_STYLES[entity.route.arm].label}`,
    player &&
      player.entity !== entity &&
      `${formatMetres(distanceBetween(place, player.place))} from the player`,
    isUndrawn(entity) && "the client does not draw it",
    !entity.body && "at the server's position; its body is unknown",
    pose && describeOrigin(pose),
  ].filter((line) => typeof line === "string");
}

function paintName(pen: Pen, stage: Stage, figure: Figure, height: number, priority: number): void {
  const { entity, place } = figure;
  const prominent = figure === stage.selected || figure === stage.player;
  const name = nameFor(entity.guid);
  const text = figure === stage.player && !/\bplayer\b/i.test(name) ? `${name} (player)` : name;
  const size = sizeOf(entity);
  const radius = height * Math.min(size.radius / size.height, 0.5);
  const head = shifted(place, 0, 0, height - radius);
  pen.label(head, text, {
    colour: prominent ? "text" : "muted",
    priority: figure === stage.selected ? 100 : prominent ? 45 : priority,
    gap: 4 + Math.min(radius / pen.metresPerPixel(head), 100),
    tag: entity.route?.arm && ARM_STYLES[entity.route.arm],
  });
}

function paint(pen: Pen, stage: Stage): void {
  const named: { figure: Figure; height: number; priority: number }[] = [];
  const nameRange = isCrowded(stage) ? pen.distance / 3 : Infinity;
  const packed = isCrowded(stage) && pen.distance > HEADING_RANGE;
  for (const figure of stage.figures) {
    const { entity, place } = figure;
    const { guid } = entity;
    const { radius, height: ownHeight, scenery } = sizeOf(entity);
    const selected = figure === stage.selected;
    // The Contacts layer draws the spheres that collide, and a solid body would hide them.
    const asSpheres =
      figure === stage.subject && entity.resolve?.radius && stage.view.layers.contacts !== false;
    const height = pen.body(place, {
      colour: colourFor(entity, stage),
      opacity: asSpheres ? 0.08 : isUndrawn(entity) ? 0.25 : scenery && !selected ? 0.55 : 1,
      rotation:
        (scenery || packed) && !selected ? undefined : (entity.body ?? serverEventOf(entity))?.rotation,
      radius,
      height: ownHeight,
      selected: selected && !asSpheres,
    });
    pen.target(
      place,
      { guid, describe: () => describe(figure, stage), select: () => selectEntity(guid) },
      height,
    );
    if (asSpheres && stage.figures.length === 1) continue;
    const away = distanceBetween(pen.focus, place);
    if (selected || figure === stage.player) paintName(pen, stage, figure, height, 0);
    else if (away < nameRange && pen.sees(place))
      named.push({ figure, height, priority: (scenery ? 0 : 5) + 5 / (1 + away) });
  }
  named.sort((a, b) => b.priority - a.priority);
  for (const { figure, height, priority } of named.slice(0, MOST_NAMES))
    paintName(pen, stage, figure, height, priority);

  const place = stage.subject?.place;
  const floor = place && { ...place, z: floorOf(pen, stage) };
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
