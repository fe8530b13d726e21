// A client moves no body for a position that is not grounded, so a remote whose positions never are is left behind.
import { type Entity, type Guid, hasPhysicsFlag, kindOf, playerGuidOf } from "@dreamscope/core";
import type { Check, EventPosition } from "../check";

/** Retail's longest run is 2 packets, and the highest jump is over in 4 s. */
const LEAST_PACKETS = 4;
const LEAST_SECONDS = 4;
/** Nothing that runs down a slope keeps up this rate of descent. */
const FALLING_SPEED = 6;

interface Run {
  readonly moment: EventPosition;
  readonly since: number;
  readonly z: number;
  packets: number;
  reported: boolean;
}

function walks(entity: Entity): boolean {
  const kind = kindOf(entity) ?? "creature";
  return (kind === "player" || kind === "creature") && hasPhysicsFlag(entity, "Gravity") !== false;
}

export const neverGrounded: Check = {
  id: "wire/never-grounded",
  contract: "A remote that neither jumps nor falls has the grounded bit in its positions.",
  needs: "positions of remotes that say whether they are grounded",
  layer: "arms",
  watch({ world, judged, report, here, now }) {
    const runs = new Map<Guid, Run>();
    return {
      position({ guid, place, grounded, gate, cause, teleportAdvanced }, entity) {
        if (gate === "Rejected" || cause !== "update" || grounded === undefined) return;
        if (!entity || guid === playerGuidOf(world) || !walks(entity)) return;
        judged();
        if (runs.size > 0 && (grounded || teleportAdvanced)) runs.delete(guid);
        if (grounded) return;
        const run = runs.get(guid) ?? {
          moment: here(),
          since: now(),
          z: place.z,
          packets: 0,
          reported: false,
        };
        runs.set(guid, run);
        const seconds = now() - run.since;
        if (++run.packets < LEAST_PACKETS || seconds < LEAST_SECONDS || run.reported) return;
        if (run.z - place.z > FALLING_SPEED * seconds) return;
        run.reported = true;
        const message = `Expected a grounded position, but ${run.packets} in a row, over ${seconds.toFixed(1)} s, had no grounded bit, with no jump or fall. The client moves its body for none of them.`;
        report({ ...run.moment, guid, message });
      },
      vector({ guid, velocity }) {
        if (velocity.z > 0) runs.delete(guid);
      },
    };
  },
};
