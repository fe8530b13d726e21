import {
  add,
  cross,
  distanceBetween,
  type EventOf,
  formatPolygonId,
  length,
  type Place,
  type Plane,
  scale,
  type Vec3,
  vec,
} from "@dreamscope/core";
import {
  type Blocker,
  describeOwner,
  likelyBlocker,
  type MoverSphere,
  moverSpheres,
  projectOnPlane,
  UP,
} from "@dreamscope/geometry";
import type { Studio } from "../../../model/studio";
import type { Layer, LayerContext } from "../../../scene/layers/layer";
import { polygonTarget } from "../../../scene/layers/polygon-target";
import type { Pen } from "../../../scene/paint/pen";
import { formatMetres, formatVec } from "../../../ui/format";
import { contactPlaneOf, cornersOf, geometryOf } from "../../cells";
import { isProbing } from "../../probe";
import { paintLoggedPolygon, paintWalkable } from "./logged-polygons";

type Resolve = EventOf<"resolve">;

const NORMAL_METRES = 0.7;
/** Half the side of the square that stands for the contact plane, which has no edges of its own. */
const PLANE_REACH = 0.45;
/** Nearer than this, the captions have room. */
const CAPTION_METRES_PER_PIXEL = 0.018;

const moved = (from: Place, by: Vec3, metres: number): Place => ({
  ...add(from, scale(by, metres)),
  cell: from.cell,
});

function paintContactPlane(pen: Pen, plane: Plane, foot: Place): void {
  const touch = { ...projectOnPlane(plane, foot), cell: foot.cell };
  const level = cross(UP, plane.normal);
  const across = length(level) > 0.01 ? scale(level, 1 / length(level)) : vec(1, 0, 0);
  const uphill = cross(plane.normal, across);
  const [a, b] = [add(across, uphill), add(across, scale(uphill, -1))];
  const square = [
    moved(touch, a, PLANE_REACH),
    moved(touch, b, PLANE_REACH),
    moved(touch, a, -PLANE_REACH),
    moved(touch, b, -PLANE_REACH),
  ];
  pen.path(square, { colour: "good", dashed: true, width: 1.5, onTop: true }, true);
  pen.arrow(touch, moved(touch, plane.normal, NORMAL_METRES / 2), {
    colour: "good",
    width: 1.5,
    onTop: true,
  });
}

function paintMove(pen: Pen, { from, wanted, to }: Resolve, captioned: boolean): void {
  const [asked, got] = [distanceBetween(from, wanted), distanceBetween(from, to)];
  if (asked > 0) pen.arrow(from, wanted, { colour: "warn", dashed: true, width: 1.5, onTop: true });
  if (got > 0) pen.arrow(from, to, { colour: "text", width: 2, onTop: true });
  if (captioned && asked > 0) {
    pen.label(wanted, `wanted ${formatMetres(asked)}, moved ${formatMetres(got)}`, {
      colour: "warn",
      priority: 48,
      below: true,
      gap: 14,
    });
  }
}

function paintBlocker(studio: Studio, pen: Pen, { surface, point, sphere, leastHeight }: Blocker): void {
  const corners = cornersOf(surface);
  const touch = { ...point, cell: surface.owner.cell };
  pen.polygon(corners, { colour: "bad", opacity: 0.2 });
  pen.path(corners, { colour: "bad", width: 2 }, true);
  pen.targetPolygon(corners, polygonTarget(studio, surface), surface.plane.normal);
  pen.mark(touch, { colour: "bad", size: 4 });
  if (leastHeight !== undefined) {
    const { centre, radius } = sphere;
    const bottom = { ...centre, z: centre.z - radius, cell: touch.cell };
    pen.body(bottom, { colour: "bad", ghost: true, radius, height: 2 * radius });
    pen.label({ ...centre, cell: touch.cell }, "head, assumed", { colour: "bad", priority: 46 });
  }
  pen.label(touch, `likely blocker: ${formatPolygonId(surface.id)} of ${describeOwner(surface.owner)}`, {
    colour: "bad",
    priority: 110,
    gap: 14,
  });
}

/** With no polygon named, it is the sphere that lies furthest against the normal. */
const struckSphere = (spheres: readonly MoverSphere[], normal: Vec3): MoverSphere | undefined =>
  normal.z < 0 ? spheres.at(-1) : spheres[0];

function nameSpheres(pen: Pen, spheres: readonly MoverSphere[], { cell }: Place, struck?: MoverSphere): void {
  for (const { part, centre } of spheres) {
    const colour = part === struck?.part ? "bad" : "accent";
    pen.mark({ ...centre, cell }, { colour, size: 2 });
    pen.label({ ...centre, cell }, part, { colour, priority: 46, below: part === "foot" });
  }
}

function paintResolve(pen: Pen, resolve: Resolve, { studio, recording, view }: LayerContext): void {
  const { to, radius, height, collisionNormal } = resolve;
  // The probe has figures of its own at the same spot.
  const showsFigures = !isProbing(view);
  const captioned = showsFigures && pen.metresPerPixel(to) < CAPTION_METRES_PER_PIXEL;
  const spheres = radius === undefined ? [] : moverSpheres(to, radius, height);
  const blocker = likelyBlocker(geometryOf(studio, recording), resolve);
  const struck = collisionNormal && (blocker?.sphere ?? struckSphere(spheres, collisionNormal));
  paintWalkable(pen, resolve, geometryOf(studio, recording));
  paintMove(pen, resolve, captioned);
  for (const sphere of spheres) {
    pen.sphere({ ...sphere.centre, cell: to.cell }, sphere.radius, {
      colour: sphere.part === struck?.part ? "bad" : "accent",
    });
  }
  if (captioned) nameSpheres(pen, spheres, to, struck);
  if (!showsFigures) return;
  if (blocker) paintBlocker(studio, pen, blocker);
  if (!collisionNormal) return;
  const hit = struck ? moved({ ...struck.centre, cell: to.cell }, collisionNormal, -struck.radius) : to;
  pen.arrow(hit, moved(hit, collisionNormal, NORMAL_METRES / 2), { colour: "bad", width: 2, onTop: true });
  if (!blocker)
    pen.label(hit, `blocked · n ${formatVec(collisionNormal, 1)}`, { colour: "bad", priority: 110, gap: 22 });
}

export const contacts: Layer = {
  id: "contacts",
  label: "Contacts",
  applies: ({ directory: { types } }) => Boolean(types.resolve || types.contact || types.polygon),
  paint(pen, context) {
    paintLoggedPolygon(pen, context);
    if (!context.subject) return;
    const { entity, place } = context.subject;
    const plane = contactPlaneOf(entity, context.moment.world)?.plane;
    if (entity.resolve) paintResolve(pen, entity.resolve, context);
    if (plane) paintContactPlane(pen, plane, moved(place, UP, entity.resolve?.radius ?? 0));
  },
  legend: [
    { label: "Wanted move", colour: "warn", shape: "dashed" },
    { label: "Contact plane", colour: "good", shape: "dashed" },
    { label: "Collision", colour: "bad", shape: "line" },
  ],
};
