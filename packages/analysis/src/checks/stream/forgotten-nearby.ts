import { formatId, isIndoors } from "@dreamscope/core";
import type { Check } from "../check";
import { areNeighbours } from "../player-place";

export const forgottenNearby: Check = {
  id: "lifetime/forgotten-nearby",
  contract: "Outdoors, a client forgets no object that is in the 3 × 3 landblocks about the player.",
  needs: "objects that the client logged as forgotten, or as created and so kept",
  watch: ({ judged, report }) => ({
    lifetime({ frame, guid, edge, cell, playerCell, playerDistance }) {
      // What can be seen from a dungeon's cell is in the game's data, and not in the log.
      if (!cell || !playerCell || isIndoors(cell) || isIndoors(playerCell)) return;
      if (edge === "forgotten" || edge === "created") judged();
      if (edge !== "forgotten" || !areNeighbours(cell, playerCell)) return;
      const distance = playerDistance === undefined ? "" : `, ${playerDistance.toFixed(0)} m away`;
      const message = `Expected the client to keep an object in ${formatId(cell)} while the player is in ${formatId(playerCell)}${distance}. It forgot it, and the server will not create it again.`;
      report({ frame, guid, message });
    },
  }),
};
