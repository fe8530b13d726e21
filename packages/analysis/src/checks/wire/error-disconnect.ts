import { formatId } from "@dreamscope/core";
import type { Check } from "../check";

export const errorDisconnect: Check = {
  id: "wire/error-disconnect",
  contract: "The connection that carries the world is never closed with an error.",
  needs: "connection that is closed",
  watch: ({ judged, report }) => ({
    disconnect({ frame, direction, connection, cause, error, inUse }) {
      judged();
      // Retail closes the old connection with an error after each change of world server.
      if (!inUse || cause === "closed") return;
      const how =
        cause === "booted"
          ? "by booting the player"
          : `with ${error === undefined ? "an error" : `the error ${formatId(error)}`}`;
      const message = `Expected the session to go on or to end with a logout, but the ${direction} closed connection ${connection} ${how}.`;
      report({ frame, message });
    },
  }),
};
