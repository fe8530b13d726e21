import type { EventOf } from "@dreamscope/core";
import type { Check } from "../check";
import type { RetailHabit } from "../divergences";

type Cause = NonNullable<EventOf<"position">["staleCause"]>;

/** A repeat has no habit: a server that sends one stamp twice has failed to count. */
const CAUSES: Readonly<Record<Cause, readonly [why: string, habit?: RetailHabit]>> = {
  "same-datagram": ["A newer one stood before it in the same datagram.", "retail-reordered"],
  "out-of-turn": ["A newer one was sent or delivered before it.", "retail-reordered"],
  retransmitted: ["Its packet was sent again, after a newer position.", "retail-retransmitted"],
  create: ["A create of its object overtook it.", "retail-create-first"],
  repeated: ["It repeats the stamp that the client holds."],
};

function reasonFor({ refusal, stamps, stored }: EventOf<"position">): string {
  if (refusal === "invalid") return "its cell, coordinates, rotation or velocity are not valid";
  if (!refusal) return "the recording does not say why";
  if (!stamps || !stored) {
    return refusal === "instance" ? "it names no living incarnation" : `its ${refusal} stamp is out of date`;
  }
  const relation = { instance: "differs from", position: "is not newer than", teleport: "is older than" };
  return `its ${refusal} stamp, ${stamps[refusal]}, ${relation[refusal]} the stored ${stored[refusal]}`;
}

/** Two updates under one stamp are not out of order, however they came. */
function causeOf({ staleCause, stamps, stored }: EventOf<"position">): Cause | undefined {
  const isReordered = staleCause === "same-datagram" || staleCause === "out-of-turn";
  return isReordered && stamps?.position === stored?.position ? "repeated" : staleCause;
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
      const cause = causeOf(position);
      const [why, divergence] = cause ? CAUSES[cause] : [];
      const message = `Expected a position that the client could apply, but the gate refused it: ${reasonFor(position)}.`;
      report({ frame, guid, message: why ? `${message} ${why}` : message, divergence });
    },
  }),
};
