import type { Figure, LayerContext } from "./layer";
import { sizeOf } from "./size";

/** Beyond either, everyone's lines would hide one another, and only the selection keeps its own. */
const MOST = { movers: 120, withScenery: 400 };

export function isCrowded({ figures }: LayerContext): boolean {
  if (figures.length <= MOST.movers) return false;
  return (
    figures.length > MOST.withScenery ||
    figures.filter(({ entity }) => !sizeOf(entity).scenery).length > MOST.movers
  );
}

/** Those whose ghosts, trails, leashes and queues are drawn. */
export function detailed(context: LayerContext): readonly Figure[] {
  if (!isCrowded(context)) return context.figures;
  return [...new Set([context.player, context.selected])].filter((figure) => figure !== undefined);
}
