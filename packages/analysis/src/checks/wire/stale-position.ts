import type { EventOf } from "@dreamscope/core";
import type { Check } from "../check";

function reasonFor({ refusal, stamps, stored }: EventOf<"position">): string {
  if (refusal === "invalid") return "its cell, coordinates, rotation or velocity are not valid";
  if (!refusal) return "the recording does not say why";
  if (!stamps || !stored) {
    return refusal === "instance" ? "it names no living incarnation" : `its ${refusal} stamp is out of date`;
  }
  const relation = { instance: "differs from", position: "is not newer than", teleport: "is older than" };
  return `its ${refusal} stamp, ${stamps[refusal]}, ${relation[refusal]} the stored ${stored[refusal]}`;
}

export const stalePosition: Check = {
  id: "wire/stale-position",
  contract: "Every position from the server passes the timestamp gate.",
  needs: "positions with their stamps",
  layer: "arms",
  watch: ({ judged, report }) => ({
    position(position) {
      const { frame, guid, gate, stamps } = position;
      if (stamps || gate === "Rejected") judged();
      if (gate !== "Rejected") return;
      const message = `Expected a position that the client could apply, but the gate refused it: ${reasonFor(position)}.`;
      report({ frame, guid, message });
    },
  }),
};
