import {
  add,
  isFiniteVec,
  isIndoors,
  length,
  type Place,
  scale,
  subtract,
  type Vec3,
  vec,
  worldPoint,
} from "@dreamscope/core";
import { boundsOf } from "@dreamscope/geometry";
import { extentOn, type SceneContext } from "../context";
import { shownLayers } from "../layers/switches";
import { HALF_SLOPE } from "./projection";

/** From the south-south-west and well above: north stays up the screen, and no grid line is edge-on. */
export const USUAL_DIRECTION = scale(vec(-0.3, -0.72, 0.62), 1 / Math.hypot(0.3, 0.72, 0.62));

/** Low enough that storeys stand one above another, and do not cover each other. */
const INDOOR_DIRECTION = vec(0.8, 0.52, 0.3);

export const openingDirection = (context: SceneContext | undefined): Vec3 =>
  context?.home && isIndoors(context.home.cell) && extentOn(context).some(context.holds)
    ? INDOOR_DIRECTION
    : USUAL_DIRECTION;

/** About half a body's height. */
const AIM_HEIGHT = 0.9;
const DISTANCES = { room: 8, indoors: 18, outdoors: 30 };
const LEAST_RADIUS = 1.25;
const MARGIN = 1.2;

export interface Framing {
  readonly target: Vec3;
  readonly distance: number;
}

const inWorld = (context: SceneContext, place: Place): Vec3 =>
  worldPoint({ ...place, cell: place.cell || (context.home?.cell ?? place.cell) });

/** On the subject, from far enough to take in the leash's start ring, or most of the rooms if any are known. */
export function subjectFraming(context: SceneContext): Framing | undefined {
  const place = context.subject?.place;
  if (!place) return undefined;
  const rooms = framingOf(context, extentOn(context), 1)?.distance;
  const open =
    (isIndoors(place.cell) ? DISTANCES.indoors : DISTANCES.outdoors) * (context.selected ? 1 : 1.8);
  const distance = rooms ? Math.min(Math.max(rooms * 0.8, DISTANCES.room), DISTANCES.outdoors) : open;
  return { target: add(inWorld(context, place), vec(0, 0, AIM_HEIGHT)), distance };
}

/** With `centre`, the camera stays on that point and only backs away. */
export function framingOf(
  context: SceneContext,
  places: readonly Place[],
  aspect: number,
  centre?: Vec3,
): Framing | undefined {
  const points = places
    .filter((place) => isFiniteVec(place) && context.holds(place))
    .map((place) => inWorld(context, place));
  const bounds = boundsOf(points);
  if (!bounds) return undefined;
  const target = centre ?? scale(add(bounds.min, bounds.max), 0.5);
  const radius = points.reduce(
    (most, point) => Math.max(most, length(subtract(point, target))),
    centre ? 2 * LEAST_RADIUS : LEAST_RADIUS,
  );
  return { target, distance: (radius * MARGIN) / (HALF_SLOPE * Math.min(aspect, 1)) };
}

export const everythingOn = (context: SceneContext): Place[] => [
  ...context.entities.map(({ place }) => place),
  ...extentOn(context),
];

export function selectionOn(context: SceneContext): Place[] {
  const places = shownLayers(context.studio, context.recording, context.view).flatMap(
    (layer) => layer.selection?.(context) ?? [],
  );
  const own = context.selected ?? (places.length === 0 ? context.player : undefined);
  return own ? [own.place, ...places] : places;
}
