// The timestamp gate. Each function takes an entity's stamps and returns the stamps to keep, so a refusal
// that still stores something is as plain as one that does not.
import {
  type Draft,
  type Guid,
  isFiniteVec,
  isNewerStamp,
  isValidCell,
  type Place,
  type Rotation,
  type Vec3,
} from "@dreamscope/core";
import { CLIENT_RULES, type ClientRules } from "./clients";

/** In the order of a create message. */
export const STAMP_NAMES = [
  "position",
  "movement",
  "state",
  "vector",
  "teleport",
  "serverControl",
  "forcePosition",
  "appearance",
  "instance",
] as const;

type StampName = (typeof STAMP_NAMES)[number];
type Carried<Name extends StampName> = Readonly<Record<Name | "instance", number>>;

/** An object that was never created starts with `{}`: its first packets seed the stamps that they carry. */
export type Stamps = Readonly<Partial<Record<StampName, number>>>;
export type PositionStamps = Carried<"position" | "teleport" | "forcePosition">;
export type CreateVerdict = "InitialGeneration" | "NewGeneration" | "ExistingGeneration" | "StaleGeneration";

export interface PositionPacket {
  readonly guid: Guid;
  readonly place: Place;
  readonly rotation: Rotation;
  readonly grounded: boolean;
  readonly velocity?: Vec3;
  readonly stamps: PositionStamps;
}

interface Gated {
  readonly accepted: boolean;
  readonly stamps: Stamps | undefined;
}

const UNIT_NORM_TOLERANCE = 0.001;

const isNewer = (stored: number | undefined, incoming: number): boolean =>
  stored === undefined || isNewerStamp(incoming, stored);

const isOlder = (stored: number | undefined, incoming: number): boolean =>
  stored !== undefined && isNewer(incoming, stored);

const isSameInstance = (stored: Stamps | undefined, instance: number): stored is Stamps =>
  stored !== undefined && (stored.instance ?? instance) === instance;

export function isValidPose(place: Place, { w, x, y, z }: Rotation): boolean {
  const normError = Math.abs(w * w + x * x + y * y + z * z - 1);
  return isValidCell(place.cell) && isFiniteVec(place) && normError <= UNIT_NORM_TOLERANCE;
}

type Verdict = Pick<Draft<"position">, "gate" | "refusal" | "teleportAdvanced">;

function judgeStamps(
  stored: Stamps | undefined,
  incoming: PositionStamps,
  isLocal: boolean,
): [Verdict, Stamps | undefined] {
  const { instance, position, teleport, forcePosition } = incoming;
  if (!isSameInstance(stored, instance)) return [{ gate: "Rejected", refusal: "instance" }, stored];

  const forced =
    isLocal && stored.forcePosition !== undefined && isNewer(stored.forcePosition, forcePosition);
  const kept = forced ? { ...stored, forcePosition } : stored;
  const teleportIsOlder = isOlder(stored.teleport, teleport);
  if (forced && !teleportIsOlder) return [{ gate: "ForcePosition" }, { ...kept, position }];
  if (!isNewer(stored.position, position)) return [{ gate: "Rejected", refusal: "position" }, kept];
  if (teleportIsOlder) return [{ gate: "Rejected", refusal: "teleport" }, kept];

  const teleportAdvanced = stored.teleport !== undefined && isNewer(stored.teleport, teleport);
  return [
    { gate: "Apply", teleportAdvanced },
    { ...kept, instance, position, teleport, forcePosition: kept.forcePosition ?? forcePosition },
  ];
}

function judgePosition(
  stored: Stamps | undefined,
  packet: PositionPacket,
  isLocal: boolean,
  rules: ClientRules,
): [Verdict, Stamps | undefined] {
  const judged = judgeStamps(stored, packet.stamps, isLocal);
  const valid =
    isValidPose(packet.place, packet.rotation) && (!packet.velocity || isFiniteVec(packet.velocity));
  if (valid) return judged;
  return [{ gate: "Rejected", refusal: "invalid" }, rules.invalidPositionUsesStamps ? judged[1] : stored];
}

function positionStampsOf(stamps: Stamps = {}): PositionStamps | undefined {
  const { instance, position, teleport, forcePosition } = stamps;
  if (instance === undefined || position === undefined) return undefined;
  if (teleport === undefined || forcePosition === undefined) return undefined;
  return { instance, position, teleport, forcePosition };
}

/** `stored` is undefined for an entity that is not known at all. */
export function gatePosition(
  stored: Stamps | undefined,
  packet: PositionPacket,
  isLocal: boolean,
  rules = CLIENT_RULES.acdream,
): Gated & { readonly position: Draft<"position"> } {
  const [verdict, stamps] = judgePosition(stored, packet, isLocal, rules);
  const position: Draft<"position"> = {
    type: "position",
    guid: packet.guid,
    place: packet.place,
    rotation: packet.rotation,
    cause: "update",
    grounded: packet.grounded,
    velocity: packet.velocity,
    gate: verdict.gate,
    refusal: verdict.refusal,
    teleportAdvanced: verdict.teleportAdvanced,
    stamps: packet.stamps,
    stored: positionStampsOf(stored),
  };
  return { accepted: verdict.gate !== "Rejected", stamps, position };
}

export function gateCreate(
  stored: Stamps | undefined,
  incoming: Required<Stamps>,
): { readonly verdict: CreateVerdict; readonly stamps: Stamps } {
  if (stored?.instance === undefined) return { verdict: "InitialGeneration", stamps: incoming };
  if (isNewer(stored.instance, incoming.instance)) return { verdict: "NewGeneration", stamps: incoming };
  const verdict = stored.instance === incoming.instance ? "ExistingGeneration" : "StaleGeneration";
  return { verdict, stamps: stored };
}

/** For the packets that carry one stamp of their own. */
export function gateUpdate(
  stored: Stamps | undefined,
  name: "state" | "vector" | "appearance" | "movement" | "position",
  packet: { readonly instance: number; readonly stamp: number },
): Gated {
  const accepted = isSameInstance(stored, packet.instance) && isNewer(stored[name], packet.stamp);
  return {
    accepted,
    stamps: accepted ? { ...stored, instance: packet.instance, [name]: packet.stamp } : stored,
  };
}

/** The movement stamp is stored even when the server-control stamp then refuses the packet. */
export function gateMovement(
  stored: Stamps | undefined,
  packet: Carried<"movement" | "serverControl">,
): Gated {
  const { instance, movement, serverControl } = packet;
  const { accepted, stamps } = gateUpdate(stored, "movement", { instance, stamp: movement });
  if (!accepted || isOlder(stamps?.serverControl, serverControl)) return { accepted: false, stamps };
  return { accepted, stamps: { ...stamps, serverControl } };
}

export const gateDelete = (stored: Stamps | undefined, instance: number, isLocal: boolean): boolean =>
  !isLocal && isSameInstance(stored, instance);
