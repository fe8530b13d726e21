// The shapes that Rust's serde gives to glam's and OpenAC's types, turned into those of the event log.
import { EVENT_TYPES, type EventType } from "@dreamscope/core";
import { fold, foldKeys, isObject, type Json } from "./members";

const QUATERNION_ORDER = "A rotation written as an array is in glam's order: x, y, z, w.";

/** OpenAC's `RemotePositionRoute` and `RemotePositionOutcome`, where their names differ from ours. */
export const ENUM_ALIASES: Readonly<Record<string, string>> = {
  NearInterpolate: "SteadyStateInterpolate",
  FarSnap: "FarSnapPlacement",
  Teleport: "TeleportPlacement",
  AirborneSnapped: "snapped",
  Nothing: "none",
};

/** Other names for a member, folded. */
export const MEMBER_ALIASES: Readonly<Record<string, readonly string[]>> = {
  cell: ["cellid", "objcellid"],
  rotation: ["orientation"],
};

/** Under these an event's own members may stand, beside its type or its frame. */
const CONTENT_KEYS = ["event", "data", "content", "payload"];

const TYPES = new Map(EVENT_TYPES.map((type) => [fold(type), type]));

export const eventTypeNamed = (name: string): EventType | undefined => TYPES.get(fold(name));

/** An event's members and its `type` in one object, whichever way its enum was tagged. */
export function flattenEvent(json: Json, members: ReadonlyMap<string, unknown>): Json {
  const content = CONTENT_KEYS.map((key) => members.get(key)).find(isObject);
  const flat = content ? { ...json, ...content } : json;
  if (members.has("type") || (content && foldKeys(content).has("type"))) return flat;
  const variants = Object.entries(flat).filter(([key, value]) => isObject(value) && eventTypeNamed(key));
  const [variant, another] = variants;
  if (!variant || another) return json;
  const [type, own] = variant;
  const { [type]: _, ...envelope } = flat;
  return { ...envelope, ...(own as Json), type };
}

/** A variant that carries data is an object with its name as the only key. */
export function variantName(json: unknown): unknown {
  const names = isObject(json) ? Object.keys(json) : [];
  return names.length === 1 ? names[0] : json;
}

/** The seconds of a `std::time::Duration`. */
export const secondsOf = (json: unknown): unknown =>
  isObject(json) && typeof json.secs === "number" && typeof json.nanos === "number"
    ? json.secs + json.nanos / 1e9
    : json;

function namedParts(json: unknown, names: readonly string[]): unknown {
  if (!Array.isArray(json) || json.length !== names.length) return json;
  return Object.fromEntries(names.map((name, index) => [name, json[index]]));
}

const vectorOf = (json: unknown): unknown => namedParts(json, ["x", "y", "z"]);

/** A place's members, with those of its `frame` if it has one. */
function placeMembers(place: Json): Map<string, unknown> {
  const frame = foldKeys(place).get("frame");
  return foldKeys(isObject(frame) ? { ...place, ...frame } : place);
}

function placeOf(json: unknown): unknown {
  const place = namedParts(namedParts(json, ["cell", "origin"]), ["cell", "x", "y", "z"]);
  if (!isObject(place)) return place;
  const members = placeMembers(place);
  const origin = vectorOf(members.get("origin") ?? members.get("position"));
  return isObject(origin) ? { ...origin, ...place } : place;
}

/** The orientation that a `CellPosition` carries with it. */
export const orientationIn = (place: unknown): unknown =>
  isObject(place) ? placeMembers(place).get("orientation") : undefined;

/** For a struct with these members, what turns its other shapes into an object that has them. */
export function reshaperOf(names: string, assume: (assumption: string) => void): (json: unknown) => unknown {
  if (names === "x,y,z") return vectorOf;
  if (names === "cell,x,y,z") return placeOf;
  if (names !== "w,x,y,z") return (json) => json;
  return (json) => {
    const rotation = namedParts(json, ["x", "y", "z", "w"]);
    if (rotation !== json) assume(QUATERNION_ORDER);
    return rotation;
  };
}
