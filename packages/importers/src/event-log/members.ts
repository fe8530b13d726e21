// Serialisers write keys in PascalCase, camelCase or snake_case, as their options say.
export type Json = Record<string, unknown>;

export const isObject = (json: unknown): json is Json =>
  typeof json === "object" && json !== null && !Array.isArray(json);

/** The same text for a name in any letter case, with or without `_` and `-`. */
export const fold = (name: string): string => name.toLowerCase().replace(/[_-]/g, "");

export const foldKeys = (json: Json): Map<string, unknown> =>
  new Map(Object.entries(json).map(([key, value]) => [fold(key), value]));

/** The named members of an object, under exactly those names. */
export function pickMembers(json: Json, names: readonly string[]): Json {
  const given = foldKeys(json);
  return Object.fromEntries(names.map((name) => [name, given.get(fold(name)) ?? undefined]));
}
