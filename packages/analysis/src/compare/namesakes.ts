import type { Guid } from "@dreamscope/core";
import type { Match } from "./pairing";

type Named = readonly { readonly guid: Guid; readonly name?: string }[];

/** Null for a name that several have. */
function byName(entities: Named): Map<string, Guid | null> {
  const guids = new Map<string, Guid | null>();
  for (const { guid, name } of entities) if (name) guids.set(name, guids.has(name) ? null : guid);
  return guids;
}

/** Further pairs: entities under different GUIDs that are each the only one of their name in their run. */
export function matchesByName(inA: Named, inB: Named, chosen: readonly Match[]): Match[] {
  const namesOfB = byName(inB);
  return [...byName(inA)].flatMap(([name, a]) => {
    const b = namesOfB.get(name);
    return a && b && a !== b && !chosen.some((match) => match.a === a || match.b === b) ? { a, b } : [];
  });
}
