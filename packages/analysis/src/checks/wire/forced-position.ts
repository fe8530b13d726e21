import { distanceBetween, type Entity, type Place, playerGuidOf } from "@dreamscope/core";
import { metres } from "@dreamscope/geometry";
import type { Check } from "../check";
import type { RetailHabit } from "../divergences";

/** Half a second's run: two collision worlds may differ by that at a ledge or among creatures. */
const LARGEST_CORRECTION = 2;
/** More than this is a rubber band, however short. */
const MOST_RECENT = 2;
const RECENT_SECONDS = 10;

/** Where the player is known to have been, best evidence first. A modelled body is no evidence. */
function lastKnown(player: Entity | undefined): [place: Place, what: string] | undefined {
  const { body, command, accepted } = player ?? {};
  if (body && body.provenance !== "modelled") return [body.place, "where it stood"];
  if (command) return [command.place, "where it last said it was"];
  return accepted && [accepted.place, "the server's previous position"];
}

export const forcedPosition: Check = {
  id: "wire/forced-position",
  contract: "The server accepts where the player says it is, and never forces it back.",
  needs: "server positions for the local player",
  layer: "trails",
  watch({ world, judged, report, now }) {
    let recent: number[] = [];
    return {
      position({ frame, guid, gate, place, cause }, player) {
        const forced = gate === "ForcePosition";
        if (forced || (cause === "update" && guid === playerGuidOf(world))) judged();
        if (!forced) return;
        recent = [...recent.filter((then) => now() - then <= RECENT_SECONDS), now()].slice(-MOST_RECENT - 1);
        const from = lastKnown(player);
        const distance = from && distanceBetween(from[0], place);
        const howFar = from ? `${metres(distance ?? 0)} from ${from[1]}` : "by an unknown distance";
        const keepsOn = recent.length > MOST_RECENT;
        const again = keepsOn ? ` It has done so over ${MOST_RECENT} times in ${RECENT_SECONDS} s.` : "";
        const isCorrection = distance !== undefined && distance < LARGEST_CORRECTION && !keepsOn;
        report({
          frame,
          guid,
          message: `Expected the server to accept the player's position, but it forced the player back, ${howFar}.${again}`,
          divergence: isCorrection ? ("retail-correction" satisfies RetailHabit) : undefined,
        });
      },
    };
  },
};
