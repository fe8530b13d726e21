// OpenAC has no delta stream, and logs what it did with each create and delete. Each such word must fit what it
// said of that object before. An object that the log has not named yet may be older than the log.
import { type EventOf, type Guid, isNewerStamp } from "@dreamscope/core";
import type { CheckContext, Watcher } from "../check";

type Lifetime = EventOf<"lifetime">;

const ENDED = { deleted: "had been deleted", forgotten: "had been forgotten" };
const ACTIONS: Readonly<Record<Lifetime["edge"], string>> = {
  created: "took a create for a new object",
  "created-again": "took a create for a newer incarnation",
  resent: "took a create for a repeat",
  "stale-create": "ignored a create as stale",
  described: "took a new description",
  deleted: "deleted",
  "delete-ignored": "ignored a delete",
  "delete-held": "held a delete as for an unknown object",
  forgotten: "forgot",
};

const hasEnded = (last: Lifetime): last is Lifetime & { edge: keyof typeof ENDED } => last.edge in ENDED;

/** Whether the word is the right one for a message that names `named` while the client holds `held`. */
function fitsLiving(edge: Lifetime["edge"], named: number, held: number): boolean {
  switch (edge) {
    case "created":
    case "delete-held":
      return false;
    case "created-again":
      return isNewerStamp(named, held);
    case "stale-create":
      return isNewerStamp(held, named);
    case "delete-ignored":
      return named !== held;
    case "described":
      return true;
    default:
      return named === held;
  }
}

export function watchLifetimes({ judged, report }: CheckContext): Watcher {
  /** The newest word that began or ended each object. */
  const lives = new Map<Guid, Lifetime>();

  function misfit({ edge, incarnation }: Lifetime, last: Lifetime): string | undefined {
    const action = `The client ${ACTIONS[edge]} (incarnation ${incarnation})`;
    if (!hasEnded(last))
      return fitsLiving(edge, incarnation, last.incarnation)
        ? undefined
        : `${action}, though it held incarnation ${last.incarnation}.`;
    const needsNoObject = edge === "created" || edge === "described" || edge === "delete-held";
    return needsNoObject
      ? undefined
      : `${action}, though the object ${ENDED[last.edge]} at frame ${last.frame}.`;
  }

  return {
    lifetime(lifetime, entity) {
      const { frame, guid, edge } = lifetime;
      const known = lives.get(guid);
      // An emptied world ends every object, with no word on each.
      const last = known && (entity || hasEnded(known)) ? known : undefined;
      if (last || edge === "created") judged();
      const message = last && misfit(lifetime, last);
      if (message) report({ frame, guid, message });
      const isNew = edge === "created" || edge === "created-again";
      // A capture tells only of the messages that were not taken, and so follows no object.
      if (isNew || edge in ENDED || (known && edge === "described")) lives.set(guid, lifetime);
    },
    route({ frame, guid, arm }) {
      const last = lives.size > 0 ? lives.get(guid) : undefined;
      if (!arm || !last || !hasEnded(last) || last.frame === frame) return;
      const message = `The client routed a position to a body, though the object ${ENDED[last.edge]} at frame ${last.frame} and not created since.`;
      report({ frame, guid, message });
    },
  };
}
