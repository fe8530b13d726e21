// Which entities are drawn in the shapes that the game's data gives them.
import { distanceBetween, rotationOf } from "@dreamscope/core";
import type { Sphere } from "@dreamscope/geometry";
import type { LayerContext, PlacedEntity } from "../../scene/layers/layer";
import { sizeOf } from "../../scene/layers/size";
import type { Pen } from "../../scene/paint/pen";
import type { StreamedWorld } from "./streamed-world";
import type { DrawnShape } from "./worker/meshes";
import { worldOf } from "./world-state";

/** Each kind takes a draw call. Further fixtures keep their tokens. */
const MOST_KINDS = 16;
export const MOST_OBSTACLES = 256;
const SIGHT_METRES = 150;

type Fixtures = ReadonlyMap<DrawnShape, readonly PlacedEntity[]>;

const fixtures = new WeakMap<LayerContext, Fixtures>();

/** The doors and fixtures nearest to the camera's target, by shape. One with no known rotation cannot be drawn so. */
export function fixturesIn(pen: Pen, context: LayerContext, world: StreamedWorld): Fixtures {
  const known = fixtures.get(context);
  if (known) return known;
  const near = context.entities
    .filter(({ entity }) => world.shapeOf(entity)?.obstacle.parts.length)
    .filter(({ entity }) => sizeOf(entity).scenery && rotationOf(entity))
    .map((placed) => ({ placed, away: distanceBetween(pen.focus, placed.place) }))
    .filter(({ away }) => away < SIGHT_METRES)
    .sort((a, b) => a.away - b.away)
    .slice(0, MOST_OBSTACLES);
  const byShape = new Map<DrawnShape, PlacedEntity[]>();
  for (const { placed } of near) {
    const shape = world.shapeOf(placed.entity) as DrawnShape;
    if (!byShape.has(shape) && byShape.size < MOST_KINDS) byShape.set(shape, []);
    byShape.get(shape)?.push(placed);
  }
  fixtures.set(context, byShape);
  return byShape;
}

/** A mover's spheres, in its own frame. A fixture has none, since the World layer draws it. */
interface BodyShape {
  readonly height: number;
  readonly spheres: readonly Sphere[];
}

/** Gives undefined for an entity that keeps its token. */
export function bodyShapes(pen: Pen, context: LayerContext): (placed: PlacedEntity) => BodyShape | undefined {
  const world = context.view.layers.world !== false && worldOf(context.studio);
  if (!world) return () => undefined;
  return (placed) => {
    const shape = world.shapeOf(placed.entity);
    if (!shape) return undefined;
    if (!sizeOf(placed.entity).scenery) return { height: shape.height, spheres: shape.moverSpheres };
    const isDrawn = fixturesIn(pen, context, world).get(shape)?.includes(placed);
    return isDrawn ? { height: shape.height, spheres: [] } : undefined;
  };
}
