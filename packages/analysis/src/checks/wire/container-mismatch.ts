import { type EventOf, formatId, type Guid, NO_GUID } from "@dreamscope/core";
import type { Check } from "../check";

const CLOSE_CONTAINER = 0x0052;

/** Where the message put the item: a container, or 0 for none. Undefined if it does not say. */
function containerIn({ cause, container, wielder }: EventOf<"item">): Guid | undefined {
  // Others pick things up off the ground unseen, so a create in the open says nothing of later listings.
  if (cause === "create" && !container && !wielder) return undefined;
  return wielder ? NO_GUID : container;
}

export const containerMismatch: Check = {
  id: "wire/container-mismatch",
  contract: "A container's listing agrees with where its items were last put.",
  needs: "container listings",
  watch({ judged, report }) {
    const lastPut = new Map<Guid, Guid>();
    const contents = new Map<Guid, Set<Guid>>();

    function put(item: Guid, container: Guid | undefined): void {
      contents.get(lastPut.get(item) ?? NO_GUID)?.delete(item);
      if (container === undefined) lastPut.delete(item);
      else lastPut.set(item, container);
      if (container) contents.set(container, (contents.get(container) ?? new Set<Guid>()).add(item));
    }

    function forget(container: Guid): void {
      for (const item of contents.get(container) ?? []) lastPut.delete(item);
      contents.delete(container);
    }

    function disagreements({ guid, items }: EventOf<"listing">): string[] {
      const listed = new Set(items);
      const missing = [...(contents.get(guid) ?? [])].filter((item) => !listed.has(item));
      const strays = items.filter((item) => (lastPut.get(item) ?? guid) !== guid);
      const whereIs = (item: Guid): string => {
        const container = lastPut.get(item);
        return container ? `last put in ${formatId(container)}` : "last put in no container";
      };
      return [
        ...missing.map((item) => `lacks ${formatId(item)}, which was last put there`),
        ...strays.map((item) => `has ${formatId(item)}, which was ${whereIs(item)}`),
      ];
    }

    return {
      item(item) {
        const container = containerIn(item);
        if (container !== undefined || item.cause !== "update") put(item.guid, container);
      },
      listing(listing) {
        const { frame, guid, items } = listing;
        const [first, ...others] = disagreements(listing);
        judged();
        if (first) {
          const more = others.length > 0 ? `, and disagrees on ${others.length} more` : "";
          report({
            frame,
            guid,
            message: `Expected the listing to agree with where items were put, but it ${first}${more}.`,
          });
        }
        forget(guid);
        for (const item of items) put(item, guid);
      },
      message({ direction, opcode, guid }) {
        // While a chest is closed, others loot it and the server refills it without a word.
        if (guid && direction === "server" && opcode === CLOSE_CONTAINER) forget(guid);
      },
      player({ guid }) {
        if (guid) return;
        lastPut.clear();
        contents.clear();
      },
    };
  },
};
