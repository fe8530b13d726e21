import type { Filter } from "@dreamscope/analysis";
import { type EventOf, type Guid, NO_GUID, type World } from "@dreamscope/core";

type Item = EventOf<"inventory">;

export interface TreeRow {
  readonly key: string;
  readonly depth: number;
  /** A holder may be no object of the table, and a heading is no thing at all. */
  readonly guid?: Guid;
  readonly item?: Item;
  readonly heading?: string;
  /** Set on a row that can be opened and closed. */
  readonly open?: boolean;
  readonly count?: number;
}

const holderOf = (item: Item): Guid => item.wielder || item.container || NO_GUID;

const inSlotOrder = (a: Item, b: Item): number =>
  Number(!a.wielder) - Number(!b.wielder) || (a.slot ?? 0) - (b.slot ?? 0) || a.guid - b.guid;

/** The items that match, and each holder on the way up to them. */
function keptBy(filter: Filter | undefined, world: World): Item[] {
  if (!filter) return [...world.items.values()];
  const kept = new Set<Item>();
  for (const match of world.items.values()) {
    if (!filter.matchesItem(match, world)) continue;
    for (let item: Item | undefined = match; item && !kept.has(item); item = world.items.get(holderOf(item)))
      kept.add(item);
  }
  return [...kept];
}

function groupByHolder(items: Item[]): Map<Guid, Item[]> {
  const contents = new Map<Guid, Item[]>();
  for (const item of items.sort(inSlotOrder)) {
    const siblings = contents.get(holderOf(item));
    if (siblings) siblings.push(item);
    else contents.set(holderOf(item), [item]);
  }
  return contents;
}

/**
 * The container tree as rows: the player first, then other holders, then what has no known holder. `toggled` holds
 * the keys of rows that the user took out of their usual state. A filter opens everything.
 */
export function itemTree(
  world: World,
  player: Guid | undefined,
  toggled: ReadonlySet<string>,
  filter?: Filter,
): TreeRow[] {
  const contents = groupByHolder(keptBy(filter, world));
  const rows: TreeRow[] = [];
  const seen = new Set<Guid>();
  const isOpen = (key: string, usually: boolean): boolean =>
    (usually || filter !== undefined) !== toggled.has(key);

  function addTree(root: Guid): void {
    const waiting = [{ guid: root, depth: 0, shown: true }];
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      const { guid, depth, shown } = next;
      if (seen.has(guid)) continue;
      seen.add(guid);
      const key = String(guid);
      const held = contents.get(guid);
      const open = held && isOpen(key, root === player || player === undefined || depth > 0);
      if (shown) rows.push({ key, depth, guid, item: world.items.get(guid), open, count: held?.length });
      for (const item of held?.toReversed() ?? [])
        waiting.push({ guid: item.guid, depth: depth + 1, shown: shown && open === true });
    }
  }

  const holders = [...contents.keys()].filter((guid) => guid !== NO_GUID);
  const isRoot = (guid: Guid): boolean => {
    const item = world.items.get(guid);
    return !item || holderOf(item) === NO_GUID;
  };
  if (player !== undefined && contents.has(player)) addTree(player);
  // Holders that hold each other have no root, and are listed last.
  for (const guid of [...holders.filter(isRoot), ...holders]) addTree(guid);

  const loose = (contents.get(NO_GUID) ?? []).filter(({ guid }) => !seen.has(guid));
  if (loose.length === 0) return rows;
  const open = isOpen("loose", rows.length === 0);
  const heading = { key: "loose", depth: 0, heading: "No known holder", open, count: loose.length };
  const below = open
    ? loose.map((item) => ({ key: String(item.guid), depth: 1, guid: item.guid, item }))
    : [];
  return [...rows, heading, ...below];
}
