import { type EventOf, isFiniteVec } from "@dreamscope/core";
import type { Check } from "../check";

export const notFinite: Check = {
  id: "symptom/not-finite",
  contract: "A body, and a position that the client takes, has finite coordinates.",
  needs: "bodies of the client's own",
  layer: "trails",
  watch({ judged, report }) {
    function judge({ type, frame, guid, place }: EventOf<"body" | "position">): void {
      const fits = isFiniteVec(place);
      if (type === "body" || !fits) judged();
      if (fits) return;
      const message = `Expected a ${type} with finite coordinates, but it is at (${place.x}, ${place.y}, ${place.z}).`;
      report({ frame, guid, message });
    }
    return {
      body: judge,
      position(position) {
        if (position.gate !== "Rejected") judge(position);
      },
    };
  },
};
