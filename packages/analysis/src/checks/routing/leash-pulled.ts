import { dot, length, scale, subtract } from "@dreamscope/core";
import type { Check } from "../check";
import { metres } from "../wording";

const TOLERANCE = 0.001;

export const leashPulled: Check = {
  id: "leash/pulled",
  contract: "The leash only shortens a step. It never lengthens or turns one.",
  needs: "steps from before and after the leash",
  layer: "leashes",
  watch: ({ judged, report }) => ({
    step({ frame, guid, wanted, braked }) {
      judged();
      if (braked.x === wanted.x && braked.y === wanted.y && braked.z === wanted.z) return;
      const share = Math.max(0, Math.min(1, dot(braked, wanted) / dot(wanted, wanted) || 0));
      const pull = length(subtract(braked, scale(wanted, share)));
      if (!(pull > TOLERANCE)) return;
      const message = `The leash should only shorten the wanted step of ${metres(length(wanted), 3)}. It made a step of ${metres(length(braked), 3)}, which is ${metres(pull, 3)} off any that braking gives.`;
      report({ frame, guid, message });
    },
  }),
};
