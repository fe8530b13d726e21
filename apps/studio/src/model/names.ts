import { formatId, type Guid, type World } from "@dreamscope/core";
import type { Directory } from "@dreamscope/recording";

const lastNames = new WeakMap<Directory, Map<Guid, string | undefined>>();

function lastNameOf(directory: Directory | undefined, guid: Guid): string | undefined {
  if (!directory) return undefined;
  if (!lastNames.has(directory)) {
    lastNames.set(directory, new Map(directory.entities.map((entity) => [entity.guid, entity.name])));
  }
  return lastNames.get(directory)?.get(guid);
}

export function nameIn({ entities, items }: World, directory: Directory | undefined, guid: Guid): string {
  return (
    entities.get(guid)?.identity?.name ||
    items.get(guid)?.name ||
    lastNameOf(directory, guid) ||
    formatId(guid)
  );
}
