import type { EventOf, Guid } from "@dreamscope/core";

/** A number in the log lines with a tag. A part of a list has its index in the key: `pos[2]`. */
export interface LogKey {
  readonly tag: string;
  readonly key: string;
}

/** Every number in the line, by its key. The log's own "n/a" is NaN. */
export function numbersOf({ fields }: EventOf<"log">): [key: string, value: number][] {
  return fields.flatMap(({ key, value }): [string, number][] => {
    if (Array.isArray(value)) return value.map((part, index) => [`${key}[${index}]`, part]);
    return typeof value === "number" || value === null ? [[key, value ?? Number.NaN]] : [];
  });
}

/** Undefined where the line lacks the number, or is about another entity. */
export function numberIn(line: EventOf<"log">, { tag, key }: LogKey, guid?: Guid): number | undefined {
  if (line.tag !== tag || (guid !== undefined && (line.guid ?? guid) !== guid)) return undefined;
  return numbersOf(line).find(([each]) => each === key)?.[1];
}
