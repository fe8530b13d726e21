// A server hides a player who enters portal space, and then shows, moves or deletes it. It owes that only to the
// clients that still have the player in sight.
import {
  distanceBetween,
  type Guid,
  isIndoors,
  kindOf,
  LANDBLOCK_SIZE,
  PhysicsState,
  type Place,
  playerGuidOf,
} from "@dreamscope/core";
import type { Check } from "../check";
import { playerPlace } from "../player-place";
import { Waits } from "../waits";
import { metres } from "../wording";
import { onSessionEnd } from "./session-end";
import { PORTAL_PATIENCE_SECONDS } from "./teleport-unfinished";

/** A server stops telling of what a dungeon's walls hide, and a capture does not have the walls. */
const INDOOR_SIGHT = 40;

const isInSight = (a: Place, b: Place): boolean =>
  distanceBetween(a, b) <= (isIndoors(a.cell) && isIndoors(b.cell) ? INDOOR_SIGHT : LANDBLOCK_SIZE);

export const remoteLeftHidden: Check = {
  id: "wire/remote-left-hidden",
  contract: `Within ${PORTAL_PATIENCE_SECONDS} s of being hidden, another player is shown again, moved out of sight or deleted.`,
  needs: "other player who enters portal space and is followed to the end",
  watch(context) {
    const { world, judged, report } = context;
    const hidden = new Waits<Guid, number | undefined>(
      context,
      PORTAL_PATIENCE_SECONDS,
      ({ moment, subject }, guid) => {
        const remote = world.entities.get(guid);
        const [there, here] = [remote?.accepted?.place, playerPlace(world)];
        judged();
        if (!remote || remote.identity?.incarnation !== subject || (there && here && !isInSight(there, here)))
          return;
        const where =
          there && here ? `, ${metres(distanceBetween(there, here), 1)} from the local player` : "";
        const message = `Expected this hidden player to be shown, moved away or deleted within ${PORTAL_PATIENCE_SECONDS} s, but it was still in portal space${where}.`;
        report({ ...moment, guid, message });
      },
    );

    return {
      ...onSessionEnd(() => hidden.cancelAll()),
      clock: hidden.clock,
      physics({ guid, state }, entity) {
        if (!(state & PhysicsState.Hidden)) hidden.settle(guid);
        else if (
          guid !== playerGuidOf(world) &&
          entity &&
          kindOf(entity) === "player" &&
          !entity.identity?.placeholder
        )
          hidden.begin(guid, entity.identity?.incarnation);
      },
      portal({ edge }) {
        if (edge === "entered") hidden.cancelAll();
      },
    };
  },
};
