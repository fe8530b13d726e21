import { length } from "@dreamscope/core";
import type { Check } from "../check";

const TOLERANCE = 0.001;

export const brakedAirborne: Check = {
  id: "leash/braked-airborne",
  contract: "The leash does not brake a body that is out of contact.",
  needs: "steps of a body out of contact",
  layer: "leashes",
  watch: ({ judged, report }) => ({
    step({ frame, guid, contact, brake = 1, wanted, braked }) {
      if (contact !== false) return;
      judged();
      const shortened = length(braked) < length(wanted) - TOLERANCE;
      const factor = shortened ? length(braked) / length(wanted) : brake;
      if (!(factor < 1)) return;
      const message = `Out of contact the leash's factor should be 1. It was ${factor.toFixed(3)}.`;
      report({ frame, guid, message });
    },
  }),
};
