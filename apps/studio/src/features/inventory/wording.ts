import { type EventOf, formatId } from "@dreamscope/core";
import type { Studio } from "../../model/studio";
import { formatCount } from "../../ui/format";

type Item = EventOf<"inventory">;

export function whereIs(
  studio: Studio,
  { wielder, equipLocation, container, slot }: Item,
): string | undefined {
  if (wielder) return `equipped by ${studio.nameFor(wielder)}`;
  if (container)
    return `in ${studio.nameFor(container)}${slot === undefined || slot < 0 ? "" : `, slot ${slot}`}`;
  if (equipLocation && wielder === undefined) return "equipped, wielder unknown";
  return container === undefined ? undefined : "held by nobody";
}

/** What an inventory delta changed, given the one before it about the same item. */
export function itemChange(studio: Studio, item: Item, prior?: Item): string {
  if (item.edge === "Cleared") return "every item";
  if (item.unknownObject) return `unknown object, ${whereIs(studio, item) ?? "holder unknown"}`;
  const [was, is] = [prior && whereIs(studio, prior), whereIs(studio, item)];
  const count = (size?: number): string => (size === undefined ? "?" : formatCount(size));
  const restacked = prior && prior.stackSize !== item.stackSize;
  const changes = [
    prior && was !== is ? `${was ?? "unknown"} → ${is ?? "unknown"}` : !restacked && is,
    restacked
      ? `stack ${count(prior.stackSize)} → ${count(item.stackSize)}`
      : (item.stackSize ?? 1) > 1 && `stack of ${count(item.stackSize)}`,
    prior && prior.value !== item.value && `value ${count(prior.value)} → ${count(item.value)}`,
    prior?.name && item.name && prior.name !== item.name && `renamed from ${prior.name}`,
  ];
  return changes.filter(Boolean).join(", ") || "holder unknown";
}

export function moveText(
  studio: Studio,
  { action, guid, container, other, amount, error }: EventOf<"move">,
): string {
  const some = amount === undefined ? "" : ` ${formatCount(amount)}`;
  const into = container ? ` into ${studio.nameFor(container)}` : "";
  const request = {
    put: `Put${into}`,
    wield: "Wield",
    drop: "Drop",
    merge: `Merge${some} of ${studio.nameFor(guid)}${other ? ` into ${formatId(other)}` : ""}`,
    split: `Split${some} off ${studio.nameFor(guid)}${into}${other ? `, as ${formatId(other)}` : ""}`,
  }[action];
  return error ? `${request}: error ${formatId(error, 4)}` : request;
}
