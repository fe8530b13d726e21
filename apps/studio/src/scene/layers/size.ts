import { type Entity, type EntityKind, kindOf } from "@dreamscope/core";

interface Size {
  readonly radius: number;
  readonly height: number;
  /** It gives way to what moves. */
  readonly scenery: boolean;
}

/** Tokens to stand for an entity whose size the recording does not give. */
const TOKENS: Record<EntityKind, Size> = {
  player: { radius: 0.36, height: 1.8, scenery: false },
  creature: { radius: 0.36, height: 1.6, scenery: false },
  projectile: { radius: 0.14, height: 0.28, scenery: false },
  item: { radius: 0.18, height: 0.36, scenery: true },
  static: { radius: 0.28, height: 1, scenery: true },
};

export function sizeOf(entity: Entity): Size {
  const token = TOKENS[kindOf(entity) ?? "creature"];
  const radius = entity.resolve?.radius ?? entity.identity?.radius;
  const height = entity.resolve?.height ?? entity.identity?.height;
  if (radius === undefined && height === undefined) return token;
  const usable = (metres: number | undefined): number | undefined =>
    metres && metres > 0 && metres < 1000 ? metres : undefined;
  return {
    radius: usable(radius) ?? token.radius,
    height: usable(height) ?? token.height,
    scenery: token.scenery,
  };
}
