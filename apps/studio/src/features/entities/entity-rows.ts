import type { Filter } from "@dreamscope/analysis";
import { type Entity, type Guid, kindOf, playerGuidOf, type World } from "@dreamscope/core";
import { KIND_LABELS } from "../../ui/theme";

type Kind = keyof typeof KIND_LABELS;

export interface GroupRow {
  readonly kind: Kind;
  readonly count: number;
  readonly open: boolean;
}

export type EntityRow = Entity | GroupRow;

/** These seldom move, and a town has hundreds. */
const USUALLY_CLOSED: ReadonlySet<Kind> = new Set(["item", "static"]);

/** The entities of the world under a heading for each kind, in the given order, with the player first. */
export function entityRows(
  world: World,
  order: readonly Guid[],
  toggled: ReadonlySet<string>,
  filter?: Filter,
): EntityRow[] {
  const player = playerGuidOf(world);
  const groups = new Map(Object.keys(KIND_LABELS).map((kind) => [kind as Kind, [] as Entity[]]));
  for (const guid of order) {
    const entity = world.entities.get(guid);
    if (!entity || (filter && !filter.matchesEntity(entity, world))) continue;
    const group = groups.get(kindOf(entity) ?? "unknown");
    if (guid === player) group?.unshift(entity);
    else group?.push(entity);
  }
  return [...groups].flatMap(([kind, entities]) => {
    const open = (filter !== undefined || !USUALLY_CLOSED.has(kind)) !== toggled.has(kind);
    return entities.length === 0 ? [] : [{ kind, count: entities.length, open }, ...(open ? entities : [])];
  });
}
