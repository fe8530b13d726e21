// When a position in a log and one in a capture are the same packet.
import { type EventOf, LANDBLOCK_SIZE, NO_CELL, type Place } from "@dreamscope/core";

export type Position = EventOf<"position">;

/** A log prints two or three decimals. */
const PRINTED_METRES = 0.011;

/** acdream prints places from an origin of its own, which is some landblock's corner. */
const withinLandblock = (metres: number): number =>
  metres - Math.floor(metres / LANDBLOCK_SIZE) * LANDBLOCK_SIZE;

function samePoint(logged: Place, captured: Place): boolean {
  const apart = (axis: "x" | "y"): number => {
    const metres = logged[axis] - captured[axis];
    return logged.cell === NO_CELL ? metres - Math.round(metres / LANDBLOCK_SIZE) * LANDBLOCK_SIZE : metres;
  };
  // Written so that a place that is not finite, which both hold alike, does not differ.
  return ![apart("x"), apart("y"), logged.z - captured.z].some((metres) => Math.abs(metres) > PRINTED_METRES);
}

/** Stamps start again in every session, so the place must agree too. */
export function isSamePacket(logged: Position, captured: Position): boolean {
  if (logged.guid !== captured.guid || !samePoint(logged.place, captured.place)) return false;
  return !logged.stamps || (logged.cause === captured.cause && stampsKey(logged) === stampsKey(captured));
}

export const stampsKey = ({ guid, stamps }: Position): string =>
  `${guid} ${stamps?.instance}/${stamps?.position}/${stamps?.teleport}/${stamps?.forcePosition}`;

/** For a log with no stamps. Rounding parts the few packets that lie on an edge, and the rest are enough. */
export const placeKey = ({ guid, place }: Position): string =>
  `${guid} ${[withinLandblock(place.x), withinLandblock(place.y), place.z].map((metres) => Math.round(metres * 7))}`;
