// One line on each event that tells what the player and the connection did.

import { type EventOf, formatId } from "@dreamscope/core";
import type { Studio } from "../../model/studio";
import { formatBytes, formatCount, plural } from "../../ui/format";

const listed = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(", ");

export function messageText({ direction, opcode, name, size, decoded }: EventOf<"message">): string {
  return listed(
    `${formatId(opcode, 4)} ${name}`,
    `from the ${direction}`,
    size !== undefined && plural(size, "byte"),
    decoded === false && "not decoded",
  );
}

export function requestText(studio: Studio, event: EventOf<"request">): string {
  const { action, stage, number, target, spell, amount, error } = event;
  const what = [
    action,
    spell !== undefined && `spell ${spell}`,
    amount !== undefined && formatCount(amount),
    target && `${action === "give" ? "to" : "on"} ${studio.nameFor(target)}`,
  ];
  const outcome = error ? `${stage}, error ${formatId(error, 4)}` : stage;
  return `Request ${number}, ${what.filter(Boolean).join(" ")}: ${outcome}`;
}

const COMBAT: Record<EventOf<"combat">["kind"], string> = {
  attack: "The player attacks",
  hit: "The player hits",
  miss: "The player misses",
  kill: "The player kills",
  attacked: "The player is attacked",
  hurt: "The player is hurt",
  evade: "The player evades",
  death: "Dies",
  missile: "A missile is launched",
};

export function combatText(studio: Studio, { kind, damage, critical, by, spell }: EventOf<"combat">): string {
  return listed(
    COMBAT[kind],
    damage !== undefined && `${formatCount(damage)} damage`,
    critical && "critical",
    by !== undefined && `killed by ${studio.nameFor(by)}`,
    spell !== undefined && `spell ${spell}`,
  );
}

export function healthText({ share, points }: EventOf<"health">): string {
  const amount = listed(
    share !== undefined && `${Math.round(share * 100)}%`,
    points !== undefined && plural(points, "point"),
  );
  return `Health ${amount || "unknown"}`;
}

const ABSENCES = { "never-created": "never created", forgotten: "forgotten", deleted: "deleted" };

export function referenceText({ direction, opcode, role, absence, since }: EventOf<"reference">): string {
  const when = since === undefined ? "" : ` at frame ${formatCount(since)}`;
  return `The ${role} of the ${direction}'s ${formatId(opcode, 4)}, but it was ${ABSENCES[absence]}${when}`;
}

export function networkText(event: EventOf<"network">): string {
  const { packetsIn, packetsOut, bytesIn, bytesOut, lostPackets, resendRequests, retransmissions } = event;
  return listed(
    `${plural(packetsIn, "packet")} in (${formatBytes(bytesIn)})`,
    `${formatCount(packetsOut)} out (${formatBytes(bytesOut)})`,
    event.roundTripMs !== undefined && `round trip ${Math.round(event.roundTripMs)} ms`,
    lostPackets > 0 && `${formatCount(lostPackets)} lost`,
    resendRequests > 0 && plural(resendRequests, "resend request"),
    retransmissions > 0 && plural(retransmissions, "retransmission"),
  );
}

const RESEND_STAGES = {
  requested: "is asked for again",
  received: "has come",
  refused: "is refused",
  unanswered: "never came",
};

export function resendText({ direction, packet, stage, requests, begunAt }: EventOf<"resend">): string {
  const history = `${plural(requests, "request")} since frame ${formatCount(begunAt)}`;
  return `The ${direction}'s packet ${packet} ${RESEND_STAGES[stage]}: ${history}`;
}

export function disconnectText({
  direction,
  connection,
  cause,
  error,
  inUse,
}: EventOf<"disconnect">): string {
  return listed(
    `The ${direction} closed connection ${connection}`,
    cause === "booted" && "booting the player",
    cause === "error" && (error === undefined ? "with an error" : `with error ${formatId(error)}`),
    !inUse && "which was no longer in use",
  );
}

const LIFETIME_EDGES: Record<EventOf<"lifetime">["edge"], string> = {
  created: "Created",
  "created-again": "Created again",
  resent: "Its create was sent again",
  "stale-create": "A stale create was ignored",
  described: "Described again",
  deleted: "Deleted by the server",
  "delete-ignored": "A delete for another incarnation was ignored",
  "delete-held": "A delete is held until its create",
  forgotten: "Forgotten by the client",
};

export function lifetimeText({ edge, incarnation, playerDistance }: EventOf<"lifetime">): string {
  return listed(
    LIFETIME_EDGES[edge],
    `incarnation ${incarnation}`,
    playerDistance !== undefined && `${Math.round(playerDistance)} m from the player`,
  );
}

export function commandText({ action, keys }: EventOf<"command">, place: string): string {
  const what = { position: "Reports its place", move: "Changes keys", jump: "Jumps" }[action];
  return `${what}${keys ? `: ${keys.join(" + ") || "none down"},` : ""} at ${place}`;
}
