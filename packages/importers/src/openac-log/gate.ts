// What the log's lines prove of the timestamp gate. The log leaves out packets beyond 30 m, so the line
// before need not be the packet before.
import { type Draft, distanceBetween, isFiniteVec, isNewerStamp, isValidCell } from "@dreamscope/core";
import type { PositionStamps, Update } from "./line";

export type Accepted = Pick<Update, "stamps" | "server">;

type Verdict = Pick<Draft<"position">, "gate" | "refusal" | "teleportAdvanced" | "stored">;

/** A body that a teleport placed is this near the next packet, or it would be snapped. */
const SNAP_DISTANCE = 4;

function refusalOf(stamps: PositionStamps, stored: PositionStamps): Verdict["refusal"] {
  if (stamps.instance !== stored.instance) return "instance";
  if (!isNewerStamp(stamps.position, stored.position)) return "position";
  return isNewerStamp(stored.teleport, stamps.teleport) ? "teleport" : undefined;
}

/** Whether the body is still where the line before left it, so that no teleport came in between. */
function stayedBehind({ before, server }: Update, previous: Accepted): boolean {
  if (!before) return false;
  const toPacket = distanceBetween(before, server);
  return toPacket > SNAP_DISTANCE && distanceBetween(before, previous.server) <= SNAP_DISTANCE;
}

/** `previous` is the entity's last line that passed the gate. */
export function verdictOf(update: Update, previous: Accepted | undefined): Verdict {
  const { stamps, handling, server } = update;
  if (!isValidCell(server.cell) || !isFiniteVec(server)) return { gate: "Rejected", refusal: "invalid" };
  if (handling === "refused") {
    const refusal = previous && refusalOf(stamps, previous.stamps);
    return { gate: "Rejected", refusal, stored: refusal && previous?.stamps };
  }
  if (previous?.stamps.instance !== stamps.instance) return { gate: "Apply" };
  const advanced = isNewerStamp(stamps.teleport, previous.stamps.teleport);
  if (stamps.position === ((previous.stamps.position + 1) & 0xffff))
    return { gate: "Apply", teleportAdvanced: advanced, stored: previous.stamps };
  return { gate: "Apply", teleportAdvanced: advanced && (stayedBehind(update, previous) || undefined) };
}
