// A request moves an item at once, and the server's answer confirms it or rolls it back. A merge or a split
// has no answer of its own: the first change to one of its stacks stands for one.
import { type Draft, type Guid, NO_GUID } from "@dreamscope/core";
import type { Item, Placement } from "@dreamscope/runtime";
import type { Meaning, MoveRequest } from "../wire/message";
import type { Output } from "./output";

export type InventoryMeaning = Meaning<
  "move" | "put" | "wield" | "dropped" | "failed" | "holder" | "equipment" | "stack" | "remove" | "contents"
>;

export interface Inventory {
  /** After the create has passed the gate. Only what can be carried enters the table. */
  create(meaning: Meaning<"create">, portable: boolean): void;
  delete(guid: Guid): void;
  /** The client drops the item with no word from the server. */
  forget(guid: Guid): void;
  /** Makes way for a create that is taken whatever its instance. */
  replace(meaning: Meaning<"create">): void;
  receive(meaning: InventoryMeaning, order: number | undefined): void;
}

export function createInventory(out: Output): Inventory {
  const session = () => out.runtime.session();
  const requests = new Map<Guid, MoveRequest>();
  const newestOrder = new Map<Guid, number>();
  /** A late message about one of these must not bring it back. */
  const removed = new Set<Guid>();

  const said = (guid: Guid, facts: Partial<Draft<"item">>): void =>
    out.recorded({ type: "item", guid, cause: "update", ...facts });

  /** An item that was never created is still shown, with nothing known of it but what messages say. */
  function meet(guid: Guid): void {
    if (!out.runtime.item(guid) && !removed.has(guid)) session().addItem({ guid });
  }

  function isOvertaken(guid: Guid, order = 0): boolean {
    if (order < (newestOrder.get(guid) ?? 0)) return true;
    newestOrder.set(guid, order);
    return false;
  }

  function answer(guid: Guid, placement: Placement, order: number | undefined): void {
    if (isOvertaken(guid, order)) return;
    said(guid, { container: NO_GUID, wielder: NO_GUID, ...placement });
    meet(guid);
    requests.delete(guid);
    session().confirmMove(guid, placement);
  }

  function move(guid: Guid, placement: Placement): void {
    said(guid, placement);
    meet(guid);
    session().moveItem(guid, placement);
  }

  function confirmStacking(stack: Guid): void {
    for (const [guid, { action, other }] of requests) {
      if ((action === "merge" || action === "split") && (guid === stack || other === stack)) {
        requests.delete(guid);
        session().confirmMove(guid);
        return;
      }
    }
  }

  function remove(guid: Guid): void {
    said(guid, { cause: "remove" });
    confirmStacking(guid);
    requests.delete(guid);
    newestOrder.delete(guid);
    removed.add(guid);
    session().removeItem(guid);
  }

  function refuse(guid: Guid, error: number): void {
    const request = requests.get(guid);
    if (!request) return;
    requests.delete(guid);
    out.recorded({ type: "move", guid, stage: "refused", ...request, error });
    session().rollBackMove(guid, error);
  }

  function receive(meaning: InventoryMeaning, order: number | undefined): void {
    const { guid } = meaning;
    const { player } = out;
    switch (meaning.kind) {
      case "move": {
        const { request } = meaning;
        meet(guid);
        requests.set(guid, request);
        session().requestMove(guid, request.action === "wield" ? { ...request, wielder: player } : request);
        break;
      }
      case "put":
        answer(guid, { container: meaning.container, slot: meaning.slot }, order);
        break;
      case "wield":
        answer(guid, { wielder: player, equipLocation: meaning.equipLocation }, order);
        break;
      case "dropped":
        answer(guid, {}, order);
        break;
      case "failed":
        refuse(guid, meaning.error);
        break;
      case "holder":
        move(guid, { [meaning.role]: meaning.holder });
        break;
      case "equipment":
        move(guid, { equipLocation: meaning.equipLocation });
        break;
      case "stack":
        said(guid, { stackSize: meaning.stackSize });
        meet(guid);
        confirmStacking(guid);
        session().updateItem(guid, { stackSize: meaning.stackSize, value: meaning.value });
        break;
      case "remove":
        remove(guid);
        break;
      case "contents":
        out.recorded({ type: "listing", guid, items: meaning.items });
        for (const item of meaning.items) {
          removed.delete(item);
          meet(item);
        }
        session().replaceContents(guid, meaning.items);
        break;
    }
  }

  return {
    create({ guid, physics, weenie }, portable) {
      const { name, value, stackSize, container, wielder, equipLocation } = weenie;
      if (!portable && !container && !wielder) return;
      const facts = { container, wielder, equipLocation, stackSize };
      const item: Item = { guid, incarnation: physics.stamps.instance, name, value, ...facts };
      removed.delete(guid);
      said(guid, { cause: "create", ...facts });
      session().addItem(item);
    },
    delete(guid) {
      if (out.runtime.item(guid)) remove(guid);
    },
    forget(guid) {
      requests.delete(guid);
      newestOrder.delete(guid);
      session().removeItem(guid);
    },
    replace({ guid, physics }) {
      const { instance } = physics.stamps;
      if ((out.runtime.item(guid)?.incarnation ?? instance) !== instance) session().removeItem(guid);
    },
    receive,
  };
}
