import {
  type CellId,
  type EventOf,
  flagNames,
  formatId,
  isIndoors,
  NO_CELL,
  type Vec3,
} from "@dreamscope/core";
import { formatVec } from "../../ui/format";

export const yesNo = (value: boolean | undefined): string | undefined =>
  value === undefined ? undefined : value ? "yes" : "no";

export const vecText = (value: Vec3 | undefined, digits?: number): string | undefined =>
  value && formatVec(value, digits);

export const cellText = (cell: CellId | undefined): string | undefined =>
  cell === undefined || cell === NO_CELL
    ? undefined
    : `${formatId(cell)} ${isIndoors(cell) ? "indoor" : "outdoor"}`;

export const flagsText = (
  bits: number | undefined,
  names: Readonly<Record<string, number>>,
): string | undefined => (bits === undefined ? undefined : flagNames(bits, names).join(", ") || "none");

export const NO_BODY_REASONS = {
  falling: "It is falling where the model knows no ground, so its body's place is unknown until it lands.",
  dropped: "The client dropped its body outside the resident landblocks, and shows it at the server's place.",
};

const REFUSALS = {
  invalid: "its pose is not valid",
  instance: "it is for another incarnation",
  position: "its position stamp is not newer",
  teleport: "its teleport stamp is older",
};

const STALE_CAUSES = {
  "same-datagram": "a newer position came before it in the same datagram",
  retransmitted: "its packet was retransmitted, and a newer one came first",
  "out-of-turn": "its packet arrived out of order",
  create: "a create with a newer position overtook it",
  repeated: "it repeats the position that is stored",
};

/** Why the gate refused the position, and what on the wire made it stale. */
export function refusalText({ refusal, staleCause }: EventOf<"position">): string {
  const reason = refusal ? REFUSALS[refusal] : "its stamps did not pass";
  return staleCause ? `${reason} (${STALE_CAUSES[staleCause]})` : reason;
}
