import { FRAMES_PER_SECOND, type Frame, type Guid } from "@dreamscope/core";
import type { Check } from "../check";

/** An answer takes about a second, or a few if the player must walk to the item first. */
const PATIENCE_SECONDS = 10;

interface Moment {
  readonly frame: Frame;
  readonly time?: number;
}

const secondsBetween = (from: Moment, to: Moment): number =>
  from.time !== undefined && to.time !== undefined
    ? to.time - from.time
    : (to.frame - from.frame) / FRAMES_PER_SECOND;

export const unsettledMove: Check = {
  id: "inventory/unsettled-move",
  contract: `An optimistic move is confirmed or rolled back within ${PATIENCE_SECONDS} s.`,
  needs: "optimistic moves that had time to be answered",
  watch({ judged, report }) {
    /** Oldest first. */
    const open = new Map<Guid, Moment>();
    /** A capture records requests too, but there the table that would move ahead of the server is our model. */
    let hasOwnTable = false;

    function settle(guid: Guid): void {
      if (open.delete(guid)) judged();
    }

    function expire(now: Moment): void {
      if (open.size === 0) return;
      for (const [guid, asked] of open) {
        const waited = secondsBetween(asked, now);
        if (waited <= PATIENCE_SECONDS) return;
        settle(guid);
        const message = `Expected this optimistic move to be confirmed or rolled back, but ${waited.toFixed(1)} s later, at frame ${now.frame}, it was neither.`;
        report({ frame: asked.frame, guid, message });
      }
    }

    return {
      entity: expire,
      inventory(delta) {
        const { guid, edge, cause } = delta;
        hasOwnTable = true;
        if (edge === "Removed" || cause === "confirmed" || cause === "rollback") settle(guid);
        expire(delta);
        if (edge === "Cleared") open.clear();
        else if (cause === "optimistic" && !open.has(guid)) open.set(guid, delta);
      },
      move(move) {
        const { guid, stage, action } = move;
        const isOptimistic = hasOwnTable && action !== "merge" && action !== "split";
        if (stage === "superseded") expire(move);
        if (stage !== "requested" && stage !== "refused") settle(guid);
        if (stage === "requested" && isOptimistic && !open.has(guid)) open.set(guid, move);
      },
      end: (frame, seconds) => expire({ frame, time: seconds ?? undefined }),
    };
  },
};
