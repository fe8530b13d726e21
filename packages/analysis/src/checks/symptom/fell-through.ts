import {
  type Entity,
  type EventOf,
  FRAMES_PER_SECOND,
  type Guid,
  offsetBetween,
  type Place,
  playerGuidOf,
  serverEventOf,
} from "@dreamscope/core";
import {
  buildScene,
  describeSurface,
  fixed,
  floorPassedThrough,
  formatVector,
  metres,
} from "@dreamscope/geometry";
import type { Check } from "../check";

/** On the steepest walkable slope, the feet of a resting body are 0.16 m above the plane; never this far below. */
const DEPTH = 0.1;
/** Samples further apart than this may have gone round by the stairs. */
const LONGEST_STRIDE = 1.5;
/** More than a jump from a roof drops between two packets. */
const FAR_BELOW = 10;
/** For this long after a packet from mid-air, a real fall may still be under way. */
const FALL_FRAMES = 2 * FRAMES_PER_SECOND;

/** Where this tick's move began, if the recording shows it. */
function startOf({ resolve, body: before }: Entity, body: EventOf<"body">): Place | undefined {
  if (resolve?.frame === body.frame) return resolve.from;
  if (!before || before.provenance === "modelled") return undefined;
  const { x, y } = offsetBetween(before.place, body.place);
  return x * x + y * y <= LONGEST_STRIDE ** 2 ? before.place : undefined;
}

export const fellThrough: Check = {
  id: "symptom/fell-through",
  contract:
    "A body does not pass down through a walkable polygon, nor sink far below its last server height.",
  needs: "moving bodies, with cell geometry or server positions",
  layer: "cells",
  watch({ world, geometry, landblocks, judged, report }) {
    const dumps = buildScene(geometry);
    const isLoaded = ({ cell }: Place): boolean => landblocks.of(cell)?.cellsById.has(cell) ?? false;
    const sunk = new Set<Guid>();

    function judgeByFloors(entity: Entity, body: EventOf<"body">): void {
      const from = startOf(entity, body);
      if (!from) return;
      if (isLoaded(from)) judged();
      const scene = landblocks.of(from.cell) ?? dumps;
      const floor = body.place.z < from.z && floorPassedThrough(scene, from, body.place, DEPTH);
      if (!floor) return;
      if (!isLoaded(from)) judged();
      sunk.add(body.guid);
      const path = `from z ${fixed(from.z, 2)} to ${formatVector(body.place, 2)}`;
      report({
        frame: body.frame,
        guid: body.guid,
        message: `Expected ${describeSurface(floor)} to hold it, but it passed down through, ${path}.`,
      });
    }

    function judgeByServer(entity: Entity, { frame, guid, place, contact }: EventOf<"body">): void {
      const server = serverEventOf(entity);
      if (!server?.place || server.provenance === "modelled" || guid === playerGuidOf(world)) return;
      judged();
      const below = server.place.z - place.z;
      const mayBeFalling =
        server.type === "position" && server.grounded === false && frame - server.frame < FALL_FRAMES;
      if (below <= 0 && sunk.size > 0) sunk.delete(guid);
      if (!(below > FAR_BELOW) || contact || mayBeFalling || sunk.has(guid)) return;
      sunk.add(guid);
      const message = `Expected it near the server's z ${fixed(server.place.z, 2)}, but it sank ${metres(below)} below, with no ground under it.`;
      report({ frame, guid, message });
    }

    return {
      body(body, entity) {
        if (!entity || body.cause !== "tick") return;
        if (!landblocks.isEmpty) judgeByFloors(entity, body);
        if (!isLoaded(body.place)) judgeByServer(entity, body);
      },
    };
  },
};
