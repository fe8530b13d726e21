import type { RouteStep } from "@dreamscope/core";
import type { Check } from "../check";
import { stepNames } from "../wording";
import { isAirborneNoOperation } from "./routed-packet";

const BOOKKEEPING: readonly RouteStep[] = ["take-cell", "record-server-position"];

export const airborneBookkeeping: Check = {
  id: "airborne/bookkeeping",
  contract: "An airborne packet that is not routed still records its cell, server position and time.",
  needs: "airborne packets with their steps",
  layer: "arms",
  watch: ({ judged, report }) => ({
    route(route) {
      const { frame, guid, steps } = route;
      if (!steps || !isAirborneNoOperation(route)) return;
      judged();
      const skipped = BOOKKEEPING.filter((step) => !steps.includes(step));
      if (skipped.length === 0) return;
      const message = `An airborne packet should record its cell, position and time. It skipped ${stepNames(skipped)}, so the body may fall through the floor.`;
      report({ frame, guid, message });
    },
  }),
};
