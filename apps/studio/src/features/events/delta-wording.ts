import { type Delta, type EventOf, formatId, headingOf, NO_CELL } from "@dreamscope/core";
import type { Studio } from "../../model/studio";
import { formatNumber, formatVec } from "../../ui/format";
import { itemChange } from "../inventory";

type EntityDelta = EventOf<"entity">;

const cellName = (cell: number): string => (cell === NO_CELL ? "no cell" : formatId(cell));
const stateName = (state?: number): string => (state === undefined ? "unknown" : formatId(state));
const placeName = ({ place }: EntityDelta): string => (place ? formatVec(place) : "nowhere");
const headingName = ({ rotation }: EntityDelta): string =>
  rotation ? `${formatNumber(headingOf(rotation), 1)}°` : "unknown";

/** A delta holds no motion, velocity or appearance, so for these it differs in nothing from the one before. */
const UNCHANGED: Partial<Record<NonNullable<EntityDelta["cause"]>, string>> = {
  movement: "new motion command",
  vector: "new velocity",
  appearance: "new appearance",
  create: "created again, with the same place and state",
};

function unchanged(delta: EntityDelta): string {
  if (delta.cause === "position" && delta.place) return `stays at ${placeName(delta)}`;
  if (delta.cause === "state") return `state stays ${stateName(delta.physicsState)}`;
  return (delta.cause && UNCHANGED[delta.cause]) ?? "no change of cell, place or state";
}

function entityChange(studio: Studio, delta: EntityDelta, prior?: EntityDelta): string {
  if (delta.edge === "Deleted") {
    const how = delta.replacedInPlace
      ? "replaced in place"
      : delta.cause === "forgotten" && "forgotten by the client";
    return `incarnation ${delta.incarnation}${how ? `, ${how}` : ""}`;
  }
  if (!prior || delta.edge === "Registered") {
    return `incarnation ${delta.incarnation}, local id ${delta.localId}, ${cellName(delta.cell)}`;
  }
  const changed = (label: string, read: (each: EntityDelta) => string | number): string | false =>
    read(prior) !== read(delta) && `${label}${read(prior)} → ${read(delta)}`;
  const changes = [
    changed("", ({ cell }) => cellName(cell)),
    changed("", placeName),
    prior.rotation && delta.rotation && changed("heading ", headingName),
    changed("state ", ({ physicsState }) => stateName(physicsState)),
    changed("incarnation ", ({ incarnation }) => incarnation),
    changed("local id ", ({ localId }) => localId),
    prior.parent !== delta.parent && `parent ${delta.parent ? studio.nameFor(delta.parent) : "none"}`,
  ];
  return changes.filter(Boolean).join(", ") || unchanged(delta);
}

/** What a delta changed, given the one before it about the same thing. It is never empty. */
export function deltaChange(studio: Studio, delta: Delta, prior?: Delta): string {
  return delta.type === "entity"
    ? entityChange(studio, delta, prior?.type === "entity" ? prior : undefined)
    : itemChange(studio, delta, prior?.type === "inventory" ? prior : undefined);
}
