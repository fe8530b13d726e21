// A client moves no body for a position that is not grounded, so a remote whose positions never are is left behind.
import { type Entity, type Guid, hasPhysicsFlag, kindOf, playerGuidOf } from "@dreamscope/core";
import type { Check, EventPosition } from "../check";

/** Retail's longest run is 2 packets, and the highest jump is over in 4 s. */
const LEAST_PACKETS = 4;
const LEAST_SECONDS = 4;
/** Nothing that runs down a slope keeps up this rate of descent. */
const FALLING_SPEED = 6;
/** A run is told when it is over, with its whole length. A live session must not wait for that for ever. */
const LONGEST_UNTOLD_SECONDS = 30;

interface Run {
  readonly moment: EventPosition;
  readonly since: number;
  readonly z: number;
  packets: number;
  seconds: number;
  isFaulty: boolean;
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

    function tell(guid: Guid, run: Run, goesOn = false): void {
      if (!run.isFaulty || run.reported) return;
      run.reported = true;
      const message = `Expected a grounded position, but ${run.packets} in a row, over ${run.seconds.toFixed(1)} s${goesOn ? " and more" : ""}, had no grounded bit, with no jump or fall. The client moves its body for none of them.`;
      report({ ...run.moment, guid, message });
    }

    function close(guid: Guid): void {
      const run = runs.size > 0 && runs.get(guid);
      if (!run) return;
      tell(guid, run);
      runs.delete(guid);
    }

    return {
      position({ guid, place, grounded, gate, cause, teleportAdvanced }, entity) {
        if (gate === "Rejected" || cause !== "update" || grounded === undefined) return;
        if (!entity || guid === playerGuidOf(world) || !walks(entity)) return;
        judged();
        if (grounded || teleportAdvanced) close(guid);
        if (grounded) return;
        const run = runs.get(guid) ?? {
          moment: here(),
          since: now(),
          z: place.z,
          packets: 0,
          seconds: 0,
          isFaulty: false,
          reported: false,
        };
        runs.set(guid, run);
        run.packets++;
        run.seconds = now() - run.since;
        const isFalling = run.z - place.z > FALLING_SPEED * run.seconds;
        run.isFaulty ||= run.packets >= LEAST_PACKETS && run.seconds >= LEAST_SECONDS && !isFalling;
        if (run.seconds > LONGEST_UNTOLD_SECONDS) tell(guid, run, true);
      },
      vector({ guid, velocity }) {
        if (velocity.z > 0) close(guid);
      },
      end() {
        for (const guid of runs.keys()) close(guid);
      },
    };
  },
};
