import { formatId, type Guid } from "@dreamscope/core";
import type { Check } from "../check";
import { isInWorld, isSameIncarnation, priorDelta } from "./prior-delta";

export const sameCellRebucket: Check = {
  id: "stream/same-cell-rebucket",
  contract: "Rebucketed is published only when the entity's cell has changed.",
  needs: "Rebucketed deltas",
  layer: "cells",
  watch({ world, judged, report }) {
    /** A client may commit the cell first, so that the Updated just before the Rebucketed already shows it. */
    const unannounced = new Set<Guid>();
    return {
      entity(delta) {
        const { frame, guid, cell } = delta;
        const prior = priorDelta(world, guid);
        if (!prior || !isSameIncarnation(prior, delta)) return;
        const changed = prior.cell !== cell || !isInWorld(prior);
        if (delta.edge !== "Rebucketed") {
          if (prior.cell !== cell) unannounced.add(guid);
          return;
        }
        judged();
        const announces = unannounced.delete(guid) && prior.frame === frame;
        if (changed || announces) return;
        report({
          frame,
          guid,
          message: `Expected Rebucketed to name a new cell, but the entity was already in ${formatId(cell)}.`,
        });
      },
    };
  },
};
