import { type Entity, type EventOf, type Guid, kindOf, offsetBetween, playerGuidOf } from "@dreamscope/core";
import { metres } from "@dreamscope/geometry";
import type { Check } from "../check";
import { movesBody } from "../moves-body";

/** Less than this between two packets is a nudge or a correction. */
const LEAST_HOP = 0.5;
/** One or two hops may be a slide, or a command that is still on its way. */
const HOPS_IN_A_ROW = 3;

/** Whether a command to move was in force at any time since `since`; undefined if that cannot be known. */
function wasToldToMove(
  entity: Entity,
  since: EventOf<"position">,
  stoppedAt: number,
  lastMoved: boolean,
): boolean | undefined {
  // A create with no motion does not say that the walk from before the client forgot the object has ended.
  if (!entity.motion) return entity.identity?.placeholder || lastMoved ? undefined : false;
  return movesBody(entity.motion) || stoppedAt >= since.frame;
}

export const movedWithoutMotion: Check = {
  id: "wire/moved-without-motion",
  contract: "A creature whose grounded positions keep advancing has a motion command that moves it.",
  needs: "moving creatures with their motion commands",
  layer: "trails",
  watch({ world, client, judged, report }) {
    const hops = new Map<Guid, { count: number; distance: number }>();
    const moving = new Set<Guid>();
    const stoppedAt = new Map<Guid, number>();
    // A client's log may hold the commands of some entities or of none, and then their absence means nothing.
    let holdsCommands = false;

    /** The distance, if the packet advanced a creature that nothing told to move. */
    function hopOf(position: EventOf<"position">): number | undefined {
      const entity = world.entities.get(position.guid);
      const previous = entity?.accepted;
      if (!entity || !previous || !holdsCommands || position.guid === playerGuidOf(world)) return undefined;
      const kind = kindOf(entity);
      const walks = position.grounded && previous.grounded !== false && !position.teleportAdvanced;
      if (!walks || (kind !== "creature" && kind !== "player")) return undefined;
      const { x, y } = offsetBetween(previous.place, position.place);
      const distance = Math.hypot(x, y);
      const told = wasToldToMove(
        entity,
        previous,
        stoppedAt.get(position.guid) ?? -1,
        moving.has(position.guid),
      );
      if (distance < LEAST_HOP || told === undefined) return undefined;
      judged();
      return told ? undefined : distance;
    }

    return {
      message() {
        holdsCommands = true;
      },
      motion(motion) {
        const { guid, frame, provenance } = motion;
        if (movesBody(motion)) moving.add(guid);
        else moving.delete(guid);
        holdsCommands ||= client !== "openac" || provenance === "simulated";
        const before = world.entities.get(guid)?.motion;
        if (before && movesBody(before)) stoppedAt.set(guid, frame);
      },
      position(position) {
        const { frame, guid, gate } = position;
        if (gate === "Rejected") return;
        const hop = hopOf(position);
        if (hop === undefined) {
          hops.delete(guid);
          return;
        }
        const before = hops.get(guid);
        const run = { count: (before?.count ?? 0) + 1, distance: (before?.distance ?? 0) + hop };
        hops.set(guid, run);
        if (run.count !== HOPS_IN_A_ROW) return;
        const message =
          `Expected a command to walk or run, but ${run.count} grounded positions in a row moved it ` +
          `${metres(run.distance)} without one, so it hops on screen.`;
        report({ frame, guid, message });
      },
    };
  },
};
