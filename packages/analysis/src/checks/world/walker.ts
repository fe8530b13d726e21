import {
  type Entity,
  isFiniteVec,
  kindOf,
  PhysicsState,
  type Place,
  physicsStateOf,
  type Vec3,
  vec,
} from "@dreamscope/core";

/** Where a person's lower sphere has its centre. */
const FOOT_CENTRE = 0.48;
const UNBOUND = PhysicsState.Static | PhysicsState.Missile | PhysicsState.Hidden;

/** Whether the world has to hold it. An item, a fixture or an arrow may well be in a wall. */
export function isWalker(entity: Entity | undefined, place: Place, isCreate: boolean): boolean {
  if (!isFiniteVec(place)) return false;
  const kind = entity && kindOf(entity);
  if (entity && (physicsStateOf(entity) ?? 0) & UNBOUND) return false;
  return kind === undefined ? !isCreate : kind === "player" || kind === "creature";
}

/** The point by which the client tells a body's cell: the centre of its lower sphere. */
export const footCentre = ({ x, y, z }: Vec3, entity: Entity | undefined): Vec3 =>
  vec(x, y, z + Math.min(FOOT_CENTRE, (entity?.identity?.height || Number.POSITIVE_INFINITY) / 2));
