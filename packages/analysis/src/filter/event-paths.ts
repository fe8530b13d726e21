import { EVENT_TYPES, type EventType, eventLayout, type Layout } from "@dreamscope/core";
import type { ValueType } from "./values";

const VALUE_TYPES = {
  f32: "number",
  f64: "number",
  count: "number",
  i32: "number",
  id: "id",
  flag: "flag",
  text: "text",
  value: "any",
} as const;

function leaves(path: string, layout: Layout): [string, ValueType][] {
  if (layout.kind === "list") return leaves(path, layout.of);
  if (layout.kind === "enum") return [[path, layout.values]];
  if (layout.kind !== "struct") return [[path, VALUE_TYPES[layout.kind]]];
  return layout.members.flatMap((member) => leaves(`${path}.${member.name}`, member.layout));
}

/** The dotted path of every value in an event of this type, read off its schema. */
export function pathsOf(type: EventType): [string, ValueType][] {
  return eventLayout(type)
    .filter((member) => member.name !== "fields")
    .flatMap((member) => leaves(member.name, member.layout));
}

function merge(a: ValueType, b: ValueType): ValueType {
  if (typeof a === "object" && typeof b === "object") return [...new Set([...a, ...b])];
  return a === b ? a : "any";
}

export function allEventPaths(): Map<string, ValueType> {
  const paths = new Map<string, ValueType>();
  for (const [path, type] of EVENT_TYPES.flatMap(pathsOf))
    paths.set(path, merge(paths.get(path) ?? type, type));
  return paths;
}

/** Every value at the path. A list on the way stands for each of its members. */
export function valuesAt(root: unknown, path: readonly string[], depth = 0): unknown[] {
  if (Array.isArray(root)) return root.flatMap((member) => valuesAt(member, path, depth));
  const key = path[depth];
  if (key === undefined) return [root];
  if (typeof root !== "object" || root === null) return [];
  return valuesAt((root as Record<string, unknown>)[key], path, depth + 1);
}
