import { formatId } from "@dreamscope/core";
import type { Check } from "../check";

export const errorDisconnect: Check = {
  id: "wire/error-disconnect",
  contract: "The connection that carries the world is never closed with an error.",
  needs: "connection that is closed",
  watch({ judged, report }) {
    let hasLoggedOut = false;
    return {
      marker({ kind }) {
        if (kind === "login" || kind === "logout") hasLoggedOut = kind === "logout";
      },
      disconnect({ frame, direction, connection, cause, error, inUse }) {
        judged();
        // Retail closes with an error any connection that it is done with, as after a change of world server.
        if (!inUse || hasLoggedOut || cause === "closed") return;
        const how =
          cause === "booted"
            ? "by booting the player"
            : `with ${error === undefined ? "an error" : `the error ${formatId(error)}`}`;
        const message = `Expected the session to go on or to end with a logout, but the ${direction} closed connection ${connection} ${how}.`;
        report({ frame, message });
      },
    };
  },
};
