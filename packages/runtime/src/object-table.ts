import {
  type Draft,
  type Guid,
  type InventoryEdge,
  isNewerStamp,
  NO_GUID,
  type World,
} from "@dreamscope/core";
import { type ItemChange, type Ledger, sealed } from "./ledger";

/** Where an object is. 0 is no container or no wielder; an absent part is unknown, or unchanged. */
export type Placement = Pick<ItemChange, "container" | "slot" | "wielder" | "equipLocation">;
export type ItemProperties = Pick<ItemChange, "name" | "stackSize" | "value">;
export type Item = Pick<ItemChange, "guid" | "incarnation"> & ItemProperties & Placement;
export type MoveRequest = Placement & Pick<Draft<"move">, "action" | "other" | "amount">;

/** A stale input, or one that leaves a held object as it is, publishes nothing. */
export interface ObjectTable {
  /** Adds, refreshes the same incarnation, or replaces an older one. */
  addItem(item: Item): void;
  updateItem(guid: Guid, properties: ItemProperties): void;
  /** The server changed the given parts of a placement. It settles no request. */
  moveItem(guid: Guid, placement: Placement): void;
  /** Moves at once, ahead of the server's answer. A merge or split waits for it, and moves nothing. */
  requestMove(guid: Guid, request: MoveRequest): void;
  /** The server says where the object now is, or agrees as asked. Any open request is settled. */
  confirmMove(guid: Guid, placement?: Placement): void;
  /** The server refused: the object returns to where the server last had it. */
  rollBackMove(guid: Guid, error?: number): void;
  /** The listed objects take the slots in order, and any other leaves the container. */
  replaceContents(container: Guid, items: readonly Guid[]): void;
  removeItem(guid: Guid, incarnation?: number): void;
  clearItems(): void;
}

type Cause = ItemChange["cause"];

interface OpenMove {
  readonly request: MoveRequest;
  /** Where the server last had the object. */
  origin: Placement;
}

const PLACEMENT = ["container", "slot", "wielder", "equipLocation"] as const;
const PROPERTIES = ["incarnation", "name", "stackSize", "value"] as const;
const NOWHERE: Placement = { container: NO_GUID, wielder: NO_GUID, equipLocation: 0 };

const placementOf = ({ container, slot, wielder, equipLocation }: Placement = {}): Placement => ({
  container,
  slot,
  wielder,
  equipLocation,
});

/** A slot means nothing in another container. */
function amended(old: Placement | undefined, change: Placement): Placement {
  const stays = change.container === undefined || change.container === old?.container;
  return placementOf({ ...old, slot: stays ? old?.slot : undefined, ...sealed(change) });
}

/** For a whole placement, in which a holder that is not named is none. What is equipped has a wielder, though. */
function replaced(old: Placement | undefined, whole: Placement): Placement {
  const placement = amended(old, { ...NOWHERE, ...sealed(whole) });
  return whole.equipLocation ? { ...placement, wielder: whole.wielder } : placement;
}

export function findItem(world: World, guid: Guid): Item | undefined {
  const delta = world.items.get(guid);
  if (!delta) return undefined;
  const { incarnation, name, stackSize, value } = delta;
  return { guid, incarnation, name, ...placementOf(delta), stackSize, value };
}

export function createObjectTable(ledger: Ledger): ObjectTable & { tearDown(): void } {
  const openMoves = new Map<Guid, OpenMove>();
  const find = (guid: Guid) => findItem(ledger.world, guid);
  const commit = (edge: InventoryEdge, item: Item & Pick<ItemChange, "unknownObject">, cause: Cause) =>
    ledger.commit({ type: "inventory", edge, ...item, cause });

  function place(guid: Guid, to: Placement, cause: Cause): void {
    const item = find(guid);
    if (!item) commit("Moved", { guid, ...to, unknownObject: true }, cause);
    else if (PLACEMENT.some((key) => item[key] !== to[key])) commit("Moved", { ...item, ...to }, cause);
  }

  function note(guid: Guid, request: MoveRequest, stage: Draft<"move">["stage"], error?: number): void {
    const { action, container, slot, equipLocation, other, amount } = request;
    ledger.note({ type: "move", guid, action, stage, container, slot, equipLocation, other, amount, error });
  }

  function settle(guid: Guid, stage: Draft<"move">["stage"], error?: number): OpenMove | undefined {
    const open = openMoves.get(guid);
    openMoves.delete(guid);
    if (open) note(guid, open.request, stage, error);
    return open;
  }

  function updateItem(guid: Guid, { incarnation, name, stackSize, value }: Omit<Item, "guid">): void {
    const item = find(guid);
    if (!item) return;
    const next = { ...item, ...sealed({ incarnation, name, stackSize, value }) };
    if (PROPERTIES.some((key) => next[key] !== item[key])) commit("Updated", next, "server");
  }

  function moveItem(guid: Guid, change: Placement): void {
    const open = openMoves.get(guid);
    if (open) open.origin = amended(open.origin, change);
    place(guid, amended(find(guid), change), "server");
  }

  function remove(guid: Guid, cause: Cause): void {
    const item = find(guid);
    settle(guid, "superseded");
    if (item) commit("Removed", item, cause);
  }

  function addItem(item: Item): void {
    const { guid, incarnation, name, stackSize, value } = item;
    const held = find(guid)?.incarnation;
    if (held !== undefined && incarnation !== undefined && held !== incarnation) {
      if (!isNewerStamp(incarnation, held)) return;
      remove(guid, "server");
    }
    if (find(guid)) {
      updateItem(guid, item);
      moveItem(guid, item);
      return;
    }
    const open = openMoves.get(guid);
    if (open) open.origin = placementOf(item);
    commit("Added", { guid, incarnation, name, ...placementOf(item), stackSize, value }, "server");
  }

  /** A listing may have crossed the request on the wire, so it only changes where a rollback leads. */
  function relist(guid: Guid, to: Placement): void {
    const open = openMoves.get(guid);
    if (open) open.origin = replaced(open.origin, to);
    else place(guid, replaced(find(guid), to), "contents");
  }

  function clear(cause: Cause): void {
    for (const guid of [...openMoves.keys()]) settle(guid, "superseded");
    commit("Cleared", { guid: NO_GUID }, cause);
  }

  const movesAtOnce = ({ action }: MoveRequest): boolean => action !== "merge" && action !== "split";

  return {
    addItem,
    updateItem,
    moveItem,
    requestMove(guid, request) {
      const origin = settle(guid, "superseded")?.origin ?? placementOf(find(guid));
      openMoves.set(guid, { request: { ...request }, origin });
      note(guid, request, "requested");
      if (movesAtOnce(request)) place(guid, replaced(find(guid), request), "optimistic");
    },
    confirmMove(guid, placement) {
      const open = settle(guid, "confirmed");
      if (placement) place(guid, replaced(find(guid), placement), open ? "confirmed" : "server");
    },
    rollBackMove(guid, error) {
      const open = settle(guid, "rolled-back", error);
      if (open && (find(guid) || movesAtOnce(open.request))) place(guid, open.origin, "rollback");
    },
    replaceContents(container, items) {
      const listed = new Set(items);
      for (const { guid, ...shown } of [...ledger.world.items.values()]) {
        const known = openMoves.get(guid)?.origin ?? shown;
        if (known.container === container && !listed.has(guid)) relist(guid, {});
      }
      for (const [slot, guid] of [...listed].entries()) relist(guid, { container, slot });
    },
    removeItem(guid, incarnation) {
      const held = find(guid)?.incarnation;
      if (held === undefined || (incarnation ?? held) === held) remove(guid, "server");
    },
    clearItems: () => clear("server"),
    tearDown() {
      for (const guid of [...ledger.world.items.keys()]) remove(guid, "reset");
      clear("reset");
    },
  };
}
