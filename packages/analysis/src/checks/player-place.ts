import { type CellId, type Place, playerOf, type World } from "@dreamscope/core";
import { unlessModelled } from "./routing/routed-packet";

/** The newest word on where the local player is. A modelled body is no evidence. */
export function playerPlace(world: World): Place | undefined {
  const { accepted, command, body } = playerOf(world) ?? {};
  // A report that was on its way during a teleport still names the old place.
  if (accepted?.teleportAdvanced && world.newest.portal?.edge === "entered") return accepted.place;
  const words = [accepted, command, unlessModelled(body)].filter((word) => word !== undefined);
  return words.reduce<(typeof words)[number] | undefined>(
    (a, b) => (a && a.frame > b.frame ? a : b),
    undefined,
  )?.place;
}

/** Whether each cell lies in the 3 × 3 landblocks about the other, which is as far as a client keeps objects. */
export const areNeighbours = (a: CellId, b: CellId): boolean =>
  Math.abs((a >>> 24) - (b >>> 24)) <= 1 && Math.abs(((a >>> 16) & 0xff) - ((b >>> 16) & 0xff)) <= 1;
