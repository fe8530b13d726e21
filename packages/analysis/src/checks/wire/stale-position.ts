import { type Entity, type EventOf, isNewerStamp, playerGuidOf } from "@dreamscope/core";
import type { Check } from "../check";
import type { RetailHabit } from "../divergences";
import { secondsOf } from "../seconds";

type Cause = NonNullable<EventOf<"position">["staleCause"]> | "before-recording";

/** A repeat has no habit: a server that sends one stamp twice has failed to count. */
const CAUSES: Readonly<Record<Cause, readonly [why: string, habit?: RetailHabit]>> = {
  "same-datagram": ["A newer one stood before it in the same datagram.", "retail-reordered"],
  "out-of-turn": ["A newer one was sent or delivered before it.", "retail-reordered"],
  retransmitted: ["Its packet was sent again, after a newer position.", "retail-retransmitted"],
  create: ["A create of its object overtook it.", "retail-create-first"],
  "before-recording": [
    "It is a message from before the recording began, sent again.",
    "retail-retransmitted",
  ],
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

/** An update that a create overtook was already on its way. */
const OVERTAKEN_SECONDS = 5;
/** Old messages come again all at once. Old stamps that keep coming are a count that went back. */
const LONGEST_BURST_SECONDS = 0.5;

function causeOf(position: EventOf<"position">, newest: EventOf<"position"> | undefined): Cause | undefined {
  const { staleCause, stamps, stored } = position;
  if (staleCause === "create" && newest && secondsOf(position) - secondsOf(newest) > OVERTAKEN_SECONDS)
    return undefined;
  // Two updates under one stamp are not out of order, however they came.
  const isReordered = staleCause === "same-datagram" || staleCause === "out-of-turn";
  return isReordered && stamps?.position === stored?.position ? "repeated" : staleCause;
}

export const stalePosition: Check = {
  id: "wire/stale-position",
  contract: "Every position from the server passes the timestamp gate.",
  needs: "positions with their stamps",
  layer: "arms",
  watch({ world, judged, report, now }) {
    /** The first stamp of a player whose create is older than the recording. */
    let firstStamp: number | undefined;
    let burstBegan: number | undefined;

    /** A server may repeat an old message. Its first copy, by which it would be known, can predate a capture. */
    function predatesRecording(
      { guid, stamps, refusal }: EventOf<"position">,
      entity: Entity | undefined,
    ): boolean {
      if (!stamps || guid !== playerGuidOf(world) || entity?.identity?.placeholder !== "never-created")
        return false;
      if (!refusal) burstBegan = undefined;
      firstStamp ??= stamps.position;
      if (refusal !== "position" || !isNewerStamp(firstStamp, stamps.position)) return false;
      burstBegan ??= now();
      return now() - burstBegan <= LONGEST_BURST_SECONDS;
    }

    return {
      position(position, entity) {
        const { frame, guid, gate, stamps } = position;
        const isOld = predatesRecording(position, entity);
        if (stamps || gate === "Rejected") judged();
        if (gate !== "Rejected") return;
        const cause = causeOf(position, entity?.accepted) ?? (isOld ? "before-recording" : undefined);
        const [why, divergence] = cause ? CAUSES[cause] : [];
        const message = `Expected a position that the client could apply, but the gate refused it: ${reasonFor(position)}.`;
        report({ frame, guid, message: why ? `${message} ${why}` : message, divergence });
      },
    };
  },
};
