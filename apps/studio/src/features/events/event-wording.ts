import { type Delta, type EventOf, eventToJson, formatId, guidOf, type WorldEvent } from "@dreamscope/core";
import type { Studio } from "../../model/studio";
import { formatNumber, formatVec } from "../../ui/format";
import { ARM_STYLES } from "../../ui/theme";
import { NO_BODY_REASONS, refusalText } from "../inspector";
import { moveText } from "../inventory";
import { deltaChange } from "./delta-wording";
import * as session from "./session-wording";

export function subjectName(studio: Studio, event: WorldEvent): string {
  const guid = guidOf(event);
  if (guid === undefined) return "";
  return ((event.type === "inventory" || event.type === "identity") && event.name) || studio.nameFor(guid);
}

const ENVELOPE: ReadonlySet<string> = new Set([
  "type",
  "frame",
  "provenance",
  "time",
  "source",
  "record",
  "guid",
]);

function brief(value: unknown): string {
  if (typeof value === "number") return Number.isInteger(value) ? String(value) : formatNumber(value);
  if (Array.isArray(value)) return `[${value.length}]`;
  return typeof value === "object" && value !== null
    ? `(${Object.values(value).map(brief).join(" ")})`
    : String(value);
}

function positionText(position: EventOf<"position">): string {
  const { place, gate, cause, grounded, stamps, teleportAdvanced } = position;
  return [
    gate === "Rejected" && `Refused, as ${refusalText(position)}`,
    gate === "ForcePosition" && "Forced",
    cause === "held" && "No packet: the client holds this place",
    `${formatId(place.cell)} ${formatVec(place)}`,
    cause === "create" && "in a create",
    grounded !== undefined && (grounded ? "grounded" : "not grounded"),
    stamps && `stamp ${stamps.position}`,
    teleportAdvanced && "teleport stamp advanced",
  ]
    .filter(Boolean)
    .join(", ");
}

const fieldsText = (event: WorldEvent): string =>
  Object.entries(eventToJson(event))
    .flatMap(([key, value]) => (ENVELOPE.has(key) || value === undefined ? [] : `${key} ${brief(value)}`))
    .join(", ");

/** One line on any event. */
export function eventSummary(studio: Studio, event: WorldEvent, prior?: Delta): string {
  switch (event.type) {
    case "entity":
    case "inventory":
      return `${event.edge} ${deltaChange(studio, event, prior)}`;
    case "route":
      return [event.arm ? ARM_STYLES[event.arm].label : "No arm", event.effect, event.placement]
        .filter(Boolean)
        .join(", ");
    case "move":
      return `${moveText(studio, event)}: ${event.stage}`;
    case "log":
      return event.text;
    case "position":
      return positionText(event);
    case "presence":
      return event.noBody ? NO_BODY_REASONS[event.noBody] : fieldsText(event);
    case "marker":
      return `${event.kind}: ${event.label}`;
    case "command":
      return session.commandText(event, formatVec(event.place));
    case "message":
      return session.messageText(event);
    case "request":
      return session.requestText(studio, event);
    case "combat":
      return session.combatText(studio, event);
    case "health":
      return session.healthText(event);
    case "reference":
      return session.referenceText(event);
    case "network":
      return session.networkText(event);
    case "resend":
      return session.resendText(event);
    case "disconnect":
      return session.disconnectText(event);
    case "lifetime":
      return session.lifetimeText(event);
    default:
      return fieldsText(event);
  }
}
