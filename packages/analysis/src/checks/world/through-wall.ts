// A straight line between two places also cuts the corner that a body went round. So a wall counts only when
// the step is too short for that, when there was no time to take any opening, or when it stays between a body
// and its server position.
import {
  distanceBetween,
  type Entity,
  type EventOf,
  FRAMES_PER_SECOND,
  type Frame,
  type Guid,
  length,
  PhysicsState,
  type Place,
  physicsStateOf,
  playerGuidOf,
  serverEventOf,
  subtract,
  type Vec3,
} from "@dreamscope/core";
import {
  cellHolds,
  closestOnFace,
  describeSurface,
  fixed,
  formatVector,
  type Landblock,
  metres,
  pointInLandblock,
  type Surface,
} from "@dreamscope/geometry";
import type { Check } from "../check";
import { footCentre, isWalker } from "./walker";
import { solidsAbout, wallBetween } from "./walls";

type Body = EventOf<"body">;

interface Separation {
  readonly wall: Surface;
  readonly since: Body;
  readonly apart: number;
  /** The body has said that it stands still, so it needs no further event to stay where it is. */
  resting: boolean;
  reported: boolean;
}

/** A person who rounds a corner cuts it only with a step of over 1.36 m. */
const SHORT_STEP = 1;
/** Metres a second, at the highest run skill. */
const FASTEST_RUN = 18;
/** Farther than this is a drift, whatever lies between. */
const MOST_APART = 10;
/** A body that has come this much nearer is on its way round. */
const CATCHING_UP = 0.5;
const SEPARATED_FRAMES = FRAMES_PER_SECOND;

/** Whether a body could have left its room by an opening in the time that it had. */
function couldGoRound(landblock: Landblock, start: Place, from: Vec3, to: Vec3, seconds: number): boolean {
  const room = landblock.cellsById.get(start.cell);
  // Within one room, what was crossed is furniture or a partition, which can be walked round.
  if (!room || !cellHolds(room, from) || cellHolds(room, to)) return true;
  return room.portals.some(({ opening }) => {
    const away = (point: Vec3): number =>
      opening ? length(subtract(closestOnFace(opening, point), point)) : 0;
    return away(from) + away(to) <= FASTEST_RUN * seconds;
  });
}

export const throughWall: Check = {
  id: "world/through-wall",
  contract:
    "A body does not pass through a wall, nor stay on the other side of one from its server position.",
  needs: "bodies among known walls (add the game's data or cell dumps)",
  layer: "cells",
  watch({ world, landblocks, judged, report }) {
    if (landblocks.isEmpty) return {};
    const separations = new Map<Guid, Separation>();

    function centres(entity: Entity, from: Place, to: Place): [Vec3, Vec3] {
      return [footCentre(pointInLandblock(to.cell, from), entity), footCentre(to, entity)];
    }

    function judgeStep(landblock: Landblock, entity: Entity, body: Body): void {
      const { resolve, body: before, accepted } = entity;
      const isResolved = resolve?.frame === body.frame;
      const wasTeleported = accepted?.teleportAdvanced && accepted.frame >= (before?.frame ?? 0);
      const start = isResolved
        ? resolve.from
        : before?.provenance === "modelled" || wasTeleported
          ? undefined
          : before?.place;
      if (!start || solidsAbout(landblock, start.cell).length === 0) return;
      judged();
      const [from, to] = centres(entity, start, body.place);
      const wall = wallBetween(landblock, [start, body.place], from, to);
      if (!wall) return;
      const seconds = isResolved ? 0 : (body.time ?? Number.NaN) - (before?.time ?? Number.NaN);
      const isCertain =
        length(subtract(to, from)) <= SHORT_STEP ||
        (seconds >= 0 && !couldGoRound(landblock, start, from, to, seconds));
      if (!isCertain) return;
      const path = `from ${formatVector(start, 2)} to ${formatVector(body.place, 2)}`;
      const message = `Expected ${describeSurface(wall)} to stop it, but it passed through, ${path}.`;
      report({ frame: body.frame, guid: body.guid, message });
    }

    function wallToServer(entity: Entity, place: Place, server: Place): Surface | undefined {
      const landblock = landblocks.of(place.cell);
      if (!landblock || distanceBetween(place, server) > MOST_APART) return undefined;
      return wallBetween(landblock, [server, place], ...centres(entity, server, place));
    }

    function reportIfLasting(separation: Separation, frame: Frame): void {
      const { wall, since, apart, reported } = separation;
      if (reported || frame - since.frame < SEPARATED_FRAMES) return;
      separation.reported = true;
      const seconds = fixed((frame - since.frame) / FRAMES_PER_SECOND, 1);
      const message = `Expected nothing solid between the body and its server position, ${metres(apart)} away, but ${describeSurface(wall)} has been between them for ${seconds} s.`;
      report({ frame: since.frame, guid: since.guid, message });
    }

    function judgeSeparation(landblock: Landblock, entity: Entity, body: Body): void {
      const server = serverEventOf(entity);
      // The server's word on the local player is an echo, which is a second old.
      if (!server?.place || server.provenance === "modelled" || body.guid === playerGuidOf(world)) return;
      if (solidsAbout(landblock, body.place.cell).length > 0) judged();
      const wall = wallToServer(entity, body.place, server.place);
      if (!wall) return void separations.delete(body.guid);
      const apart = distanceBetween(body.place, server.place);
      const known = separations.get(body.guid);
      const isSame = known?.wall.key === wall.key && apart > known.apart - CATCHING_UP;
      const separation =
        known && isSame ? known : { wall, since: body, apart, resting: false, reported: false };
      separation.resting = body.velocity !== undefined && length(body.velocity) === 0;
      separations.set(body.guid, separation);
      reportIfLasting(separation, body.frame);
    }

    function reportResting(frame: Frame): void {
      for (const [guid, separation] of separations) {
        if (!world.entities.get(guid)?.body) separations.delete(guid);
        else if (separation.resting) reportIfLasting(separation, frame);
      }
    }

    return {
      body(body, entity) {
        const landblock = landblocks.of(body.place.cell);
        const ignoresCollisions = entity && (physicsStateOf(entity) ?? 0) & PhysicsState.IgnoreCollisions;
        if (
          !landblock ||
          !entity ||
          ignoresCollisions ||
          !isWalker(entity, body.place, body.cause === "create")
        )
          return void separations.delete(body.guid);
        if (body.cause === "tick") judgeStep(landblock, entity, body);
        judgeSeparation(landblock, entity, body);
      },
      position({ guid, place, gate }, entity) {
        const separation = separations.get(guid);
        if (!separation || gate === "Rejected" || !entity?.body) return;
        if (wallToServer(entity, entity.body.place, place)?.key !== separation.wall.key)
          separations.delete(guid);
      },
      frameEnd: reportResting,
      end: reportResting,
    };
  },
};
