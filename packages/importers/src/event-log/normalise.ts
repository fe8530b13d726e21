// Rewrites an event as another serialiser wrote it into the JSON that the schema expects. It judges nothing:
// what it cannot rewrite is passed on, and the schema names the fault.
import { type EventType, eventLayout, type Layout, type LayoutMember } from "@dreamscope/core";
import { unquoted } from "../dotnet-json";
import { fold, foldKeys, isObject, type Json } from "./members";
import {
  ENUM_ALIASES,
  eventTypeNamed,
  MEMBER_ALIASES,
  orientationIn,
  reshaperOf,
  secondsOf,
  variantName,
} from "./serde";

type Normalise = (json: unknown) => unknown;
type Assume = (assumption: string) => void;

/** serde_json, JavaScript and jq write null for a float that is not finite. */
const float: Normalise = (json) => (json === null ? "NaN" : unquoted(json));

function enumNormaliser(values: readonly string[]): Normalise {
  const aliases = Object.entries(ENUM_ALIASES).filter(([, value]) => values.includes(value));
  const byName = new Map(
    [...aliases, ...values.map((value) => [value, value] as const)].map(([name, value]) => [
      fold(name),
      value,
    ]),
  );
  return (json) => {
    const name = variantName(json);
    return (typeof name === "string" && byName.get(fold(name))) || json;
  };
}

/** Elsewhere null is an absent `Option`, which is unknown. */
const takesNull = ({ optional, layout: { kind } }: LayoutMember): boolean =>
  kind === "value" || (!optional && (kind === "f32" || kind === "f64"));

function structNormaliser(layouts: readonly LayoutMember[], assume: Assume): Normalise {
  const reshape = reshaperOf(layouts.map(({ name }) => name).join(), assume);
  const members = layouts.map((member) => ({
    name: member.name,
    keys: [fold(member.name), ...(MEMBER_ALIASES[member.name] ?? [])],
    takesNull: takesNull(member),
    normalise: normaliserOf(member.layout, assume),
  }));
  return (written) => {
    const json = reshape(written);
    if (!isObject(json)) return json;
    const given = foldKeys(json);
    const struct: Json = {};
    for (const { name, keys, takesNull, normalise } of members) {
      let value: unknown;
      for (const key of keys) if (value === undefined) value = given.get(key);
      if (name === "rotation") value ??= orientationIn(given.get("place"));
      if (value !== undefined && (value !== null || takesNull)) struct[name] = normalise(value);
    }
    return struct;
  };
}

function normaliserOf(layout: Layout, assume: Assume): Normalise {
  switch (layout.kind) {
    case "struct":
      return structNormaliser(layout.members, assume);
    case "list": {
      const normalise = normaliserOf(layout.of, assume);
      return (json) => (Array.isArray(json) ? json.map(normalise) : json);
    }
    case "enum":
      return enumNormaliser(layout.values);
    case "f32":
      return float;
    case "f64":
      return (json) => float(secondsOf(json));
    case "count":
    case "i32":
    case "id":
      return unquoted;
    default:
      return (json) => json;
  }
}

/** Gives an event's JSON with the schema's keys and names, and without the members that it does not know. */
export function createNormaliser(assume: Assume): (json: Json, typeName: string) => Json {
  const normalisers = new Map<EventType, Normalise>();
  return (json, typeName) => {
    const type = eventTypeNamed(typeName);
    if (!type) return { type: typeName };
    const normalise = normalisers.get(type) ?? structNormaliser(eventLayout(type), assume);
    normalisers.set(type, normalise);
    return { type, ...(normalise(json) as Json) };
  };
}
