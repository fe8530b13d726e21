// The page keeps a mirror of the worker's world. Only what differs from the last frame sent crosses over,
// packed, so a step costs the same in both directions and a large, quiet inventory costs nothing.
import {
  copyEntity,
  ENTITY_SLOTS,
  type Entity,
  type Guid,
  type Slot,
  type World,
  type WorldEvent,
} from "@dreamscope/core";
import { packForTransfer, type Transfer, unpackTransferred } from "@dreamscope/recording";

const SLOTS = Object.keys(ENTITY_SLOTS) as Slot[];
const CHANGE_WORDS = 4;

interface MapPatch<Key> {
  readonly removed: Key[];
  readonly keys: Key[];
  readonly packed: Transfer;
}

type Table = "items" | "moves" | "queries";

export interface WorldPatch {
  readonly removed: Guid[];
  /**
   * For each changed entity: its GUID, a mask of the slots that changed, a mask of those filled from `packed`, and
   * the number of its delta among those played, from 1, or 0.
   */
  readonly changes: Uint32Array;
  readonly packed: Transfer;
  readonly tables: Partial<Record<Table, MapPatch<number>>>;
  readonly newest: World["newest"];
}

/** A keyframe gives an old delta as a new object, which its stamp still identifies. */
function isSame(a: WorldEvent | undefined, b: WorldEvent): boolean {
  if (a === b) return true;
  if (a?.type !== "inventory" || b.type !== "inventory") return false;
  return (
    a.frame === b.frame && a.generation === b.generation && a.sequence === b.sequence && a.edge === b.edge
  );
}

function diffTable(
  before: ReadonlyMap<number, WorldEvent>,
  after: ReadonlyMap<number, WorldEvent>,
): MapPatch<number> | undefined {
  const removed = [...before.keys()].filter((key) => !after.has(key));
  const keys: number[] = [];
  const events: WorldEvent[] = [];
  for (const [key, event] of after) {
    if (isSame(before.get(key), event)) continue;
    keys.push(key);
    events.push(event);
  }
  return removed.length + keys.length > 0 ? { removed, keys, packed: packForTransfer(events) } : undefined;
}

/**
 * Both worlds hold all of the frames before `sharedFrames`. So two events from one such frame, in one slot, are the
 * same event, although a keyframe gives it as a new object. The `played` deltas cross over anyway, and are left out.
 */
export function diffWorlds(
  before: World,
  after: World,
  sharedFrames = 0,
  played: readonly WorldEvent[] = [],
): WorldPatch {
  const numbers = new Map(played.map((delta, index) => [delta, index + 1]));
  const changes: number[] = [];
  const events: WorldEvent[] = [];
  for (const [guid, entity] of after.entities) {
    const old = before.entities.get(guid);
    if (old === entity) continue;
    let changed = 0;
    let filled = 0;
    const deltaNumber = (entity.delta && numbers.get(entity.delta)) ?? 0;
    SLOTS.forEach((slot, bit) => {
      const event = entity[slot];
      const held = old?.[slot];
      if (event === held || (event && event.frame < sharedFrames && event.frame === held?.frame)) return;
      changed |= 1 << bit;
      if (!event || (slot === "delta" && deltaNumber > 0)) return;
      filled |= 1 << bit;
      events.push(event);
    });
    if (changed !== 0 || !old) changes.push(guid, changed, filled, deltaNumber);
  }
  return {
    removed: [...before.entities.keys()].filter((guid) => !after.entities.has(guid)),
    changes: Uint32Array.from(changes),
    packed: packForTransfer(events),
    tables: {
      items: diffTable(before.items, after.items),
      moves: diffTable(before.moves, after.moves),
      queries: diffTable(before.queries, after.queries),
    },
    newest: after.newest,
  };
}

function patchTable<Contents extends Map<number, WorldEvent>>(
  table: Contents,
  patch?: MapPatch<number>,
): Contents {
  if (!patch) return table;
  const next = new Map(table);
  for (const key of patch.removed) next.delete(key);
  for (const [index, event] of unpackTransferred(patch.packed).entries())
    next.set(patch.keys[index] ?? 0, event);
  return next as Contents;
}

function patchEntities(
  before: World["entities"],
  { removed, changes, packed }: WorldPatch,
  played: readonly WorldEvent[],
): World["entities"] {
  if (removed.length + changes.length === 0) return before;
  const entities = new Map(before);
  const events = unpackTransferred(packed);
  let taken = 0;
  for (const guid of removed) entities.delete(guid);
  for (let at = 0; at < changes.length; at += CHANGE_WORDS) {
    const [guid, changed, filled] = [changes[at] as Guid, changes[at + 1] ?? 0, changes[at + 2] ?? 0];
    const entity: Partial<Record<Slot, WorldEvent>> = copyEntity(guid, before.get(guid));
    for (let left = changed; left !== 0; left &= left - 1) {
      const lowest = left & -left;
      entity[SLOTS[31 - Math.clz32(lowest)] as Slot] = filled & lowest ? events[taken++] : undefined;
    }
    const deltaNumber = changes[at + 3] ?? 0;
    if (deltaNumber > 0) entity.delta = played[deltaNumber - 1];
    entities.set(guid, entity as Entity);
  }
  return entities;
}

/** Gives a new world. Whatever did not change, from one entity to a whole table, keeps its identity. */
export function patchWorld(before: World, patch: WorldPatch, played: readonly WorldEvent[] = []): World {
  return {
    entities: patchEntities(before.entities, patch, played),
    items: patchTable(before.items, patch.tables.items),
    moves: patchTable(before.moves, patch.tables.moves),
    queries: patchTable(before.queries, patch.tables.queries),
    newest: patch.newest,
  };
}
