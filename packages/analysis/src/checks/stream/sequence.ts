import { type Delta, guidOf } from "@dreamscope/core";
import type { Check } from "../check";

export const sequence: Check = {
  id: "stream/sequence",
  contract:
    "Within a generation, each delta has a higher sequence number than the one before. Gaps are allowed.",
  needs: "entity or inventory deltas",
  watch({ judged, report }) {
    // The last and not the highest, so that one wild number does not condemn all that follow it.
    const lastOf = new Map<number, number>();

    function follow(delta: Delta): void {
      const last = lastOf.get(delta.generation) ?? 0;
      lastOf.set(delta.generation, delta.sequence);
      judged();
      if (delta.sequence > last) return;
      const fault = delta.sequence === last && last > 0 ? `repeats ${last}` : `has ${delta.sequence}`;
      report({
        frame: delta.frame,
        guid: guidOf(delta),
        message: `Expected a sequence number above ${last} in generation ${delta.generation}, but this ${delta.edge} ${fault}.`,
      });
    }

    return { entity: follow, inventory: follow };
  },
};
