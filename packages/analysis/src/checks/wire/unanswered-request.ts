// Every request ends in what was asked for or in a refusal. A client that keeps its own table of items settles its
// moves itself, and is held to that by inventory/unsettled-move.
import { type EventOf, formatId, type Guid, playerGuidOf } from "@dreamscope/core";
import type { Check } from "../check";
import { Waits } from "../waits";
import { onSessionEnd } from "./session-end";

/** The player may have to walk to the object before the server answers. */
const PATIENCE_SECONDS = 15;
const SERVER_SAYS_FAILED = 0x00a0;

interface Pending {
  readonly request: EventOf<"move" | "request">;
  /** The server has said something of the item, but not yet all that the request needs. */
  isBegun: boolean;
}

/** A drop is complete only when a position puts the item in the world. */
function completes(
  { action }: EventOf<"move">,
  { cause, container, wielder, stackSize }: EventOf<"item">,
): boolean {
  if (cause === "remove") return true;
  if (action === "put") return Boolean(container);
  if (action === "wield") return Boolean(wielder);
  return action !== "drop" && stackSize !== undefined;
}

function describe({ request, isBegun }: Pending): string {
  const other = request.type === "move" ? request.other : request.target;
  const what = `${request.action}${other ? ` (with ${formatId(other)})` : ""}`;
  const outcome = isBegun ? "the server began it and never completed it" : "it was neither";
  return `Expected the request to ${what} to be done or refused within ${PATIENCE_SECONDS} s, but ${outcome}.`;
}

export const unansweredRequest: Check = {
  id: "wire/unanswered-request",
  contract: `A request to move, merge, split, drop, give, use, cast, buy or sell is completed or refused within ${PATIENCE_SECONDS} s.`,
  needs: "requests that had time to be answered",
  watch(context) {
    const { world, judged, report } = context;
    let isFromWire = false;
    /** A move is known by its item, and any other request by its number. */
    const pending = new Waits<Guid | `request ${number}`, Pending>(
      context,
      PATIENCE_SECONDS,
      ({ moment, subject }) => {
        judged();
        report({ ...moment, guid: subject.request.guid, message: describe(subject) });
      },
    );

    return {
      ...onSessionEnd(() => pending.cancelAll()),
      clock: pending.clock,
      request(request) {
        const key = `request ${request.number}` as const;
        if (request.stage === "requested") pending.begin(key, { request, isBegun: false });
        else pending.settle(key);
      },
      move(request) {
        if (request.stage !== "requested") pending.settle(request.guid);
        else if (isFromWire) pending.begin(request.guid, { request, isBegun: false });
      },
      item(item) {
        const own = pending.get(item.guid);
        if (own?.request.type === "move") {
          own.isBegun = true;
          if (completes(own.request, item)) pending.settle(item.guid);
        }
        if (item.stackSize === undefined) return;
        const mergesIntoIt = ({ request }: Pending): boolean =>
          request.type === "move" && request.other === item.guid;
        for (const key of pending.keysWhere(mergesIntoIt).slice(0, 1)) pending.settle(key);
      },
      position({ guid }) {
        if (pending.get(guid)?.request.action === "drop") pending.settle(guid);
      },
      message({ direction, opcode, guid }) {
        isFromWire = true;
        if (direction !== "server" || opcode !== SERVER_SAYS_FAILED) return;
        // A refusal may name either stack of a merge, or no item at all.
        const namesNone = !guid || guid === playerGuidOf(world);
        const isMeant = ({ request }: Pending): boolean =>
          request.type === "move" && (namesNone || request.guid === guid || request.other === guid);
        for (const key of pending.keysWhere(isMeant).slice(0, 1)) pending.settle(key);
      },
    };
  },
};
