// .NET writes keys in PascalCase, camelCase or snake_case, as its options say, and null for what is absent.
import { EVENT_TYPES, eventLayout, type Layout } from "@dreamscope/core";
import { unquoted } from "../dotnet-json";

export type Json = Record<string, unknown>;

export const isObject = (json: unknown): json is Json =>
  typeof json === "object" && json !== null && !Array.isArray(json);

export const fold = (name: string): string => name.toLowerCase().replace(/[_-]/g, "");

export const foldKeys = (json: Json): Map<string, unknown> =>
  new Map(Object.entries(json).map(([key, value]) => [fold(key), value]));

/** The named members of an object, under those very names. */
export function pickMembers(json: Json, names: readonly string[]): Json {
  const given = foldKeys(json);
  return Object.fromEntries(names.map((name) => [name, given.get(fold(name)) ?? undefined]));
}

const NUMBERS: readonly Layout["kind"][] = ["f32", "f64", "count", "i32", "id"];

type Respell = (json: unknown) => unknown;

function respellerOf(layout: Layout): Respell {
  if (layout.kind === "list") {
    const respell = respellerOf(layout.of);
    return (json) => (Array.isArray(json) ? json.map(respell) : json);
  }
  if (layout.kind === "enum") {
    const values = new Map(layout.values.map((value) => [fold(value), value]));
    return (json) => (typeof json === "string" && values.get(fold(json))) || json;
  }
  if (NUMBERS.includes(layout.kind)) return unquoted;
  if (layout.kind !== "struct") return (json) => json;
  const members = layout.members.map(({ name, layout }) => ({
    name,
    folded: fold(name),
    keepsNull: layout.kind === "value",
    respell: respellerOf(layout),
  }));
  return (json) => {
    if (!isObject(json)) return json;
    const given = foldKeys(json);
    const struct: Json = {};
    for (const { name, folded, keepsNull, respell } of members) {
      const value = given.get(folded);
      if (value !== undefined && (value !== null || keepsNull)) struct[name] = respell(value);
    }
    return struct;
  };
}

const RESPELLERS = new Map<string, Respell>(
  EVENT_TYPES.map((type) => [type, respellerOf({ kind: "struct", members: eventLayout(type) })]),
);

/** The line with its keys and names as the schema spells them, and without members that it does not know. */
export function respellEvent(json: Json, type: string): Json {
  const respell = RESPELLERS.get(fold(type));
  return respell ? { type: fold(type), ...(respell(json) as Json) } : { type };
}
