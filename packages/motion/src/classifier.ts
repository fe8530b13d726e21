// The two decision tables for a position that arrives: its disposition, then the arm that carries it out.
// In each, the first row that matches wins.
import { type Arm, type Disposition, PlacementFlag } from "@dreamscope/core";
import { CLIENT_RULES, type ClientRules } from "./clients";

export type Role = "remote" | "projectile" | "local";

export interface ClassifierInputs {
  readonly role: Role;
  readonly gate: "Apply" | "ForcePosition" | "Rejected";
  readonly validPosition: boolean;
  readonly hasPlayer: boolean;
  /** The entity's committed cell before this packet. */
  readonly hasCell: boolean;
  readonly teleportAdvanced: boolean;
  /** The packet's contact bit. */
  readonly grounded: boolean;
  /** From the packet's position to the local player. */
  readonly playerDistance: number;
  readonly farDistance: number;
  /** The client option that has the local player follow the server. */
  readonly usePositionFromServer?: boolean;
}

interface Classification {
  readonly disposition: Disposition;
  readonly reason: string;
}

/** 0x1012: for teleports, far snaps and the queue's recovery. */
export const SNAP_FLAGS = PlacementFlag.Teleport | PlacementFlag.Slide | PlacementFlag.SendPositionEvent;

type Row = readonly [
  matches: (packet: ClassifierInputs, rules: ClientRules) => boolean,
  Disposition,
  reason: string,
];

const local = (packet: ClassifierInputs): boolean => packet.role === "local";
const unusable = (distance: number): boolean => !Number.isFinite(distance) || distance < 0;

// biome-ignore format: a table
const DISPOSITIONS: readonly Row[] = [
  [(p, r) => !local(p) && !p.hasPlayer && r.catchesUpUnrouted, "Unclassified",        "there is no local player to measure from"],
  [(p) => p.gate === "Rejected",                             "RejectedAuthority",   "the timestamp gate refused it"],
  [(p) => !local(p) && p.gate === "ForcePosition",           "RejectedAuthority",   "only the local player can be forced"],
  [(p) => !p.validPosition,                                  "RejectedData",        "its position is not valid"],
  [(p) => local(p) && p.gate === "ForcePosition",            "SetPositionSimple",   "the server forced the position"],
  [(p) => local(p) && p.teleportAdvanced,                    "SetPositionSimple",   "the teleport stamp advanced"],
  [(p) => local(p) && p.grounded && !!p.usePositionFromServer, "Interpolate",       "the player follows the server's positions"],
  [local,                                                    "NoPositionOperation", "the local player moves itself"],
  [(p) => p.teleportAdvanced,                                "SetPosition",         "the teleport stamp advanced"],
  [(p) => !p.hasCell,                                        "SetPosition",         "the entity had no cell"],
  [(p) => !p.grounded,                                       "NoPositionOperation", "the packet is not grounded"],
  [(p) => !p.hasPlayer,                                      "RejectedData",        "there is no local player to measure from"],
  [(p) => unusable(p.playerDistance),                        "RejectedData",        "its distance to the player is not usable"],
  [(p) => p.playerDistance < p.farDistance,                  "Interpolate",         "it is near the player"],
];

export function classify(packet: ClassifierInputs, rules = CLIENT_RULES.acdream): Classification {
  for (const [matches, disposition, reason] of DISPOSITIONS) {
    if (matches(packet, rules)) return { disposition, reason };
  }
  return { disposition: "SetPositionSimple", reason: "it is far from the player" };
}

interface ArmInputs {
  readonly role: Role;
  readonly disposition: Disposition;
  readonly grounded: boolean;
  /** The simulated body's contact bit. */
  readonly bodyContact: boolean;
}

/** The classifier could not place the packet, or turned it away. */
export const isUnrouted = (disposition: Disposition | undefined): boolean =>
  disposition === "Unclassified" || disposition === "RejectedAuthority" || disposition === "RejectedData";

/** The local player has no arms, and a projectile only the two placements. */
export function chooseArm(
  { role, disposition, grounded, bodyContact }: ArmInputs,
  rules = CLIENT_RULES.acdream,
): Arm | undefined {
  if (role === "local") return undefined;
  if (disposition === "SetPosition") return "TeleportPlacement";
  if (role === "projectile") return disposition === "SetPositionSimple" ? "FarSnapPlacement" : undefined;
  if (isUnrouted(disposition) && !rules.catchesUpUnrouted) return undefined;
  if (!grounded) return "AirborneNoOperation";
  if (!bodyContact) return "AirborneSnap";
  if (disposition === "SetPositionSimple") return "FarSnapPlacement";
  if (disposition === "Interpolate") return "SteadyStateInterpolate";
  return "UnroutedCatchUp";
}
