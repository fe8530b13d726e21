import { formatId, type Guid } from "@dreamscope/core";
import type { Directory } from "@dreamscope/recording";
import { moment$ } from "./moment";
import { session$ } from "./session";

const lastNames = new WeakMap<Directory, Map<Guid, string | undefined>>();

function lastNameOf(guid: Guid): string | undefined {
  const directory = session$.value?.directory;
  if (!directory) return undefined;
  if (!lastNames.has(directory)) {
    lastNames.set(directory, new Map(directory.entities.map((entity) => [entity.guid, entity.name])));
  }
  return lastNames.get(directory)?.get(guid);
}

/** What the thing is called at the moment on screen, else the last name that it had, else its GUID. */
export function nameFor(guid: Guid): string {
  const { entities, items } = moment$.value.world;
  return entities.get(guid)?.identity?.name || items.get(guid)?.name || lastNameOf(guid) || formatId(guid);
}
