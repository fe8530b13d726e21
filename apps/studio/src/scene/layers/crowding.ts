import type { Figure, Stage } from "./layer";

/** Beyond this many, everyone's lines would hide one another, and only the selection keeps its own. */
const CROWD = 120;

export const isCrowded = ({ figures }: Stage): boolean => figures.length > CROWD;

/** Those whose ghosts, trails, leashes and queues are drawn. */
export function detailed(stage: Stage): readonly Figure[] {
  if (!isCrowded(stage)) return stage.figures;
  return [...new Set([stage.player, stage.selected])].filter((figure) => figure !== undefined);
}
