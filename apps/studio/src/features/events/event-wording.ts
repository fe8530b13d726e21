import {
  type Delta,
  type EventOf,
  eventToJson,
  formatId,
  guidOf,
  NO_CELL,
  type WorldEvent,
} from "@dreamscope/core";
import type { Studio } from "../../model/studio";
import { formatNumber, formatVec } from "../../ui/format";
import { ARM_STYLES } from "../../ui/theme";
import { itemChange, moveText } from "../inventory";

type EntityDelta = EventOf<"entity">;

const cellName = (cell: number): string => (cell === NO_CELL ? "no cell" : formatId(cell));
const stateName = (state?: number): string => (state === undefined ? "unknown" : formatId(state));
const placeName = ({ place }: EntityDelta): string => (place ? formatVec(place) : "nowhere");

function entityChange(studio: Studio, delta: EntityDelta, prior?: EntityDelta): string {
  if (delta.edge === "Deleted")
    return `incarnation ${delta.incarnation}${delta.replacedInPlace ? ", replaced in place" : ""}`;
  if (!prior || delta.edge === "Registered") {
    return `incarnation ${delta.incarnation}, local id ${delta.localId}, ${cellName(delta.cell)}`;
  }
  return [
    prior.cell !== delta.cell && `${cellName(prior.cell)} → ${cellName(delta.cell)}`,
    placeName(prior) !== placeName(delta) && `${placeName(prior)} → ${placeName(delta)}`,
    prior.physicsState !== delta.physicsState &&
      `state ${stateName(prior.physicsState)} → ${stateName(delta.physicsState)}`,
    prior.parent !== delta.parent && `parent ${delta.parent ? studio.nameFor(delta.parent) : "none"}`,
  ]
    .filter(Boolean)
    .join(", ");
}

export function deltaChange(studio: Studio, delta: Delta, prior?: Delta): string {
  return delta.type === "entity"
    ? entityChange(studio, delta, prior?.type === "entity" ? prior : undefined)
    : itemChange(studio, delta, prior?.type === "inventory" ? prior : undefined);
}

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
    case "message":
      return `${event.name}, from the ${event.direction}`;
    default:
      return Object.entries(eventToJson(event))
        .flatMap(([key, value]) => (ENVELOPE.has(key) || value === undefined ? [] : `${key} ${brief(value)}`))
        .join(", ");
  }
}
