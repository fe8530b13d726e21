import { formatId, type Guid } from "@dreamscope/core";
import type { Check } from "../check";
import { isSameIncarnation, priorDelta } from "./prior-delta";

export const localId: Check = {
  id: "stream/local-id",
  contract: "An incarnation keeps one local ID, and no two living entities share one.",
  needs: "entity deltas with local IDs",
  watch({ world, judged, report }) {
    const owners = new Map<number, Guid>();
    return {
      entity(delta) {
        const { frame, guid, localId: id } = delta;
        if (id === 0) return;
        judged();
        const prior = priorDelta(world, guid);
        const held = prior && isSameIncarnation(prior, delta) ? prior.localId : 0;
        if (held !== 0 && held !== id) {
          const message = `Expected incarnation ${delta.incarnation} to keep local ID ${held}, but its ${delta.edge} has ${id}.`;
          report({ frame, guid, message });
        }
        if (delta.edge === "Deleted" && owners.get(id) === guid) owners.delete(id);
        if (delta.edge === "Deleted" || held === id) return;
        const owner = owners.get(id) ?? guid;
        const rival = owner === guid ? undefined : priorDelta(world, owner);
        owners.set(id, guid);
        if (rival?.localId !== id || rival.generation !== delta.generation) return;
        report({
          frame,
          guid,
          message: `Expected a local ID of its own, but ${id} still belongs to ${formatId(owner)}.`,
        });
      },
    };
  },
};
