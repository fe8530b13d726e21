import { sizeOf } from "./bodies/size";
import type { Figure, Stage } from "./layer";

/** Beyond either, everyone's lines would hide one another, and only the selection keeps its own. */
const MOST = { movers: 120, withScenery: 400 };

export function isCrowded({ figures }: Stage): boolean {
  if (figures.length <= MOST.movers) return false;
  return (
    figures.length > MOST.withScenery ||
    figures.filter(({ entity }) => !sizeOf(entity).scenery).length > MOST.movers
  );
}

/** Those whose ghosts, trails, leashes and queues are drawn. */
export function detailed(stage: Stage): readonly Figure[] {
  if (!isCrowded(stage)) return stage.figures;
  return [...new Set([stage.player, stage.selected])].filter((figure) => figure !== undefined);
}
