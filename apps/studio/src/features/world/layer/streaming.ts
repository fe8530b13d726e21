import { isIndoors, landblockOf, NO_CELL, toCellId } from "@dreamscope/core";
import { landblocksAround } from "@dreamscope/geometry";
import type { Pen } from "../../../scene/paint/pen";
import type { StreamedWorld } from "../streamed-world";

/** Five by five. Each takes up to two draw calls, and the nearest nine up to four. */
const MOST_LANDBLOCKS = 25;

/** How many metres about the camera's target are drawn. The fog closes there. */
export const reachAt = (distance: number): number => Math.min(Math.max(6 * distance, 190), 380);

/** Asks for the landblocks about the camera, the subject's own first. */
export function streamAbout(
  { focus, distance }: Pick<Pen, "focus" | "distance">,
  world: StreamedWorld,
): void {
  const own = landblockOf(focus.cell);
  // An indoor place may be a dungeon's, which has no neighbours. Its own landblock tells.
  const isOnSurface = !isIndoors(focus.cell) || world.outdoors.loaded$.value.get(own)?.isDungeon === false;
  const outside = { ...focus, cell: toCellId(own * 0x10000 + 1) };
  const around = isOnSurface ? landblocksAround(outside, reachAt(distance)).slice(0, MOST_LANDBLOCKS) : [own];
  world.outdoors.want(focus.cell === NO_CELL ? [] : around);
  world.indoors.want(focus.cell === NO_CELL ? [] : [own]);
}
