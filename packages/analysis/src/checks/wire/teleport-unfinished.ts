import { type EventOf, type Guid, PhysicsState, playerGuidOf } from "@dreamscope/core";
import type { Check } from "../check";
import { secondsOf } from "../seconds";

/** Retail teleports take 7 to 9 s, and a slow disk takes longer. */
const PATIENCE_SECONDS = 30;

interface Journey {
  readonly entry: EventOf<"portal">;
  readonly guid: Guid | undefined;
  loaded: boolean;
}

export const teleportUnfinished: Check = {
  id: "wire/teleport-unfinished",
  contract: `Within ${PATIENCE_SECONDS} s of entering portal space, the player has finished loading and is shown again.`,
  needs: "teleport of the player that it follows to the end",
  watch({ world, judged, report }) {
    let journey: Journey | undefined;
    let hidden = false;

    function reportIfOverdue(now: number): void {
      if (!journey || now - secondsOf(journey.entry) <= PATIENCE_SECONDS) return;
      const { entry, guid, loaded } = journey;
      const failing = loaded ? "had loaded and was still hidden" : "had not finished loading";
      const message = `Expected the teleport to be over within ${PATIENCE_SECONDS} s, but by then the player ${failing}.`;
      journey = undefined;
      judged();
      report({ frame: entry.frame, guid, message });
    }

    function closeIfArrived(): void {
      if (!journey?.loaded || hidden) return;
      journey = undefined;
      judged();
    }

    return {
      portal(portal) {
        reportIfOverdue(secondsOf(portal));
        const guid = portal.guid ?? playerGuidOf(world);
        if (portal.edge === "entered") journey = { entry: portal, guid, loaded: false };
        else if (journey) journey.loaded = true;
        closeIfArrived();
      },
      physics(physics) {
        if (physics.guid !== (journey?.guid ?? playerGuidOf(world))) return;
        reportIfOverdue(secondsOf(physics));
        hidden = (physics.state & PhysicsState.Hidden) !== 0;
        closeIfArrived();
      },
      player(player) {
        reportIfOverdue(secondsOf(player));
        if (player.guid) return;
        journey = undefined;
        hidden = false;
      },
      end: (frame, seconds) => reportIfOverdue(secondsOf({ frame, time: seconds ?? undefined })),
    };
  },
};
