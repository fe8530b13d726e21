// Doors, chests and the like are entities, so what they block depends on the frame.
import {
  distanceBetween,
  type Entity,
  hasPhysicsFlag,
  isFiniteVec,
  isIndoors,
  kindOf,
  landblockOf,
  type Place,
  type Rotation,
  rotationOf,
  shownPlaceOf,
} from "@dreamscope/core";
import { distanceToBounds, type Obstacles, type Owner, solidOf } from "./scene";
import { type ObstacleShape, roundsOf } from "./shape";
import { compose, matrixOf, transformPoint } from "./transform";

export interface FixedEntity {
  readonly entity: Entity;
  readonly place: Place;
  readonly rotation: Rotation;
}

/** How far an entity's shape is taken to reach from its position. */
const LARGEST_ENTITY = 24;

/** A dungeon's coordinates run past its landblock's edges, into places that are not there. */
const shareASpace = (a: Place, b: Place): boolean =>
  landblockOf(a.cell) === landblockOf(b.cell) || !(isIndoors(a.cell) || isIndoors(b.cell));

/** Those that stop a body, and whose shapes may be within `reach`. One with no known rotation cannot be placed. */
export function fixedEntitiesNear(entities: Iterable<Entity>, centre: Place, reach: number): FixedEntity[] {
  const found: FixedEntity[] = [];
  for (const entity of entities) {
    const kind = entity.identity?.setup ? kindOf(entity) : undefined;
    if (kind !== "static" && kind !== "item") continue;
    if (hasPhysicsFlag(entity, "Ethereal") || hasPhysicsFlag(entity, "Hidden")) continue;
    const [place, rotation] = [shownPlaceOf(entity), rotationOf(entity)];
    if (!place || !rotation || !isFiniteVec(place) || !shareASpace(centre, place)) continue;
    if (distanceBetween(centre, place) <= reach + LARGEST_ENTITY) found.push({ entity, place, rotation });
  }
  return found;
}

/** Each part is a solid of its own, counted from 1. */
export function obstaclesOf({ entity, place, rotation }: FixedEntity, shape: ObstacleShape): Obstacles {
  const owner: Owner = { kind: "entity", id: entity.guid, cell: place.cell, name: entity.identity?.name };
  const placement = matrixOf({ origin: place, rotation });
  return {
    objects: shape.parts.map(({ polygons, transform }, index) =>
      solidOf({ ...owner, instance: index + 1 }, "game-data", polygons, compose(transform, placement)),
    ),
    roundObstacles: roundsOf(shape).map((round) => ({
      ...round,
      owner,
      centre: transformPoint(placement, round.centre),
    })),
  };
}

/** Round shapes always count: they cost nothing to keep, and whoever uses one measures it. */
export const reaches = ({ objects, roundObstacles }: Obstacles, place: Place, reach: number): boolean =>
  roundObstacles.length > 0 || objects.some((solid) => distanceToBounds(solid, place) <= reach);

export const withObstacles = <Base extends Obstacles>(base: Base, added: readonly Obstacles[]): Base => ({
  ...base,
  objects: [base, ...added].flatMap(({ objects }) => objects),
  roundObstacles: [base, ...added].flatMap(({ roundObstacles }) => roundObstacles),
});
