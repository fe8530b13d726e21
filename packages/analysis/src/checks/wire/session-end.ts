import type { Watcher } from "../check";

/** Handlers that call `end` when the player leaves the world, after which the server owes it nothing. */
export const onSessionEnd = (end: () => void): Pick<Watcher, "marker" | "player"> => ({
  marker({ kind }) {
    if (kind === "logout" || kind === "disconnect") end();
  },
  player({ guid }) {
    if (!guid) end();
  },
});
