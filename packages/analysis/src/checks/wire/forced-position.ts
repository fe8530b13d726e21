import { distanceBetween, type Entity, type Place, playerGuidOf } from "@dreamscope/core";
import { metres } from "@dreamscope/geometry";
import type { Check } from "../check";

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
  watch: ({ world, judged, report }) => ({
    position({ frame, guid, gate, place, cause }) {
      const forced = gate === "ForcePosition";
      if (forced || (cause === "update" && guid === playerGuidOf(world))) judged();
      if (!forced) return;
      const from = lastKnown(world.entities.get(guid));
      const distance = from
        ? `${metres(distanceBetween(from[0], place))} from ${from[1]}`
        : "by an unknown distance";
      report({
        frame,
        guid,
        message: `Expected the server to accept the player's position, but it forced the player back, ${distance}.`,
      });
    },
  }),
};
