import type { LayerContext, PlacedEntity } from "./layer";
import { sizeOf } from "./size";

/** Beyond either, everyone's lines would hide one another, and only the selection keeps its own. */
const MOST = { movers: 120, withScenery: 400 };

export function isCrowded({ entities }: LayerContext): boolean {
  if (entities.length <= MOST.movers) return false;
  return (
    entities.length > MOST.withScenery ||
    entities.filter(({ entity }) => !sizeOf(entity).scenery).length > MOST.movers
  );
}

/** Those whose ghosts, trails, leashes and queues are drawn. */
export function detailed(context: LayerContext): readonly PlacedEntity[] {
  if (!isCrowded(context)) return context.entities;
  return [...new Set([context.player, context.selected])].filter((placed) => placed !== undefined);
}
