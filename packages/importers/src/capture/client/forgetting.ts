// The client drops an object some time after it has left the player's surroundings, and the server counts on
// that: it sends no delete. The wait is always the same, so the map's order is the order of the deadlines.
import { type Guid, isIndoors, type Place } from "@dreamscope/core";
import { spawnMover } from "@dreamscope/motion";
import type { ClientWorld } from "./client-world";
import type { Known } from "./known-objects";
import type { Moment } from "./output";
import { includes, overlap, type Surroundings, surroundingsAt } from "./surroundings";

export interface Forgetting {
  playerMoved(place: Place): void;
  /** The server put the object at its `pose`, or took it out of the world. */
  placed(known: Known): void;
  /** The server gave the object a parent, a wielder or a container. */
  held(guid: Guid, holder: Guid): void;
  /** The player opened or closed a container. */
  opened(container: Guid): void;
  closed(container: Guid): void;
  /** The object is gone by the server's word. */
  deleted(guid: Guid): void;
  /** Whether the client would give an object at this place no body. */
  dropsBodyAt(place: Place): boolean;
  /** Indoors, the client may have forgotten an object that this model still holds. */
  mayHaveForgotten(known: Known): boolean;
  /** The time of the next deadline. */
  nextDue(): number;
  /** Forgets the object whose deadline is next. `at` makes that the present. */
  forgetNext(at: (due: Omit<Moment, "frame">) => void): void;
}

type Parts = Pick<ClientWorld, "out" | "settings" | "objects" | "bodies" | "inventory">;

export function createForgetting({ out, settings, objects, bodies, inventory }: Parts): Forgetting {
  const { forgetsAfterSeconds, dropsNonResidentBody } = settings.rules;
  /** Each with the packet that began its wait. */
  const waiting = new Map<Guid, Moment>();
  /** What each holder was ever said to hold. The runtime knows whether it still does. */
  const holdings = new Map<Guid, Set<Guid>>();
  let open: Guid | undefined;
  let first: Surroundings | undefined;
  let surroundings: Surroundings | undefined;
  let playerIsIndoors = false;

  const isOutside = (place: Place): boolean => !!surroundings && !includes(surroundings, place.cell);

  function wait(guid: Guid): void {
    if (!waiting.has(guid) && guid !== out.player) waiting.set(guid, out.now);
  }

  function holderOf(guid: Guid): Guid | undefined {
    const item = out.runtime.item(guid);
    return out.runtime.entity(guid)?.parent || item?.wielder || item?.container;
  }

  const heldBy = (holder: Guid): Guid[] =>
    [...(holdings.get(holder) ?? [])].filter((guid) => holderOf(guid) === holder);

  function followResidence({ guid, pose, presence }: Known): void {
    if (!pose || presence === "absent" || guid === out.player) return;
    if (isOutside(pose.place)) bodies.drop(guid);
    else if (bodies.wasDropped(guid)) {
      const { physicsState } = out.runtime.entity(guid) ?? {};
      bodies.enter(spawnMover({ guid, ...pose, physicsState }, out.now.time, settings));
    }
  }

  function placed(known: Known): void {
    if (known.pose && isOutside(known.pose.place)) wait(known.guid);
    else if (waiting.size > 0) waiting.delete(known.guid);
    if (dropsNonResidentBody) followResidence(known);
  }

  function forget(guid: Guid): void {
    const held = heldBy(guid);
    const known = objects.get(guid);
    holdings.delete(guid);
    waiting.delete(guid);
    if (known) objects.end(guid, "forgotten", known.stamps.instance ?? 0);
    bodies.remove(guid);
    out.runtime.session().delete(guid, "forgotten");
    inventory.forget(guid);
    for (const each of held) if (each !== out.player) forget(each);
  }

  function closed(container: Guid): void {
    if (container === out.player || holderOf(container) === out.player) return;
    if (container === open) open = undefined;
    for (const guid of heldBy(container)) wait(guid);
  }

  return {
    playerMoved(place) {
      const before = surroundings;
      playerIsIndoors = isIndoors(place.cell);
      surroundings = surroundingsAt(place, before);
      if (surroundings === before) return;
      first ??= surroundings;
      if (objects.seen !== "everything")
        objects.seen = overlap(first, surroundings) ? "nothing" : "surroundings";
      for (const known of objects.all()) if (known.pose) placed(known);
    },
    placed,
    held(guid, holder) {
      if (!holder) return;
      holdings.set(holder, (holdings.get(holder) ?? new Set<Guid>()).add(guid));
      const isOutOfReach =
        holder !== open && holder !== out.player && objects.get(holder)?.pose !== undefined;
      if (isOutOfReach && out.runtime.item(guid)?.container === holder) wait(guid);
      else waiting.delete(guid);
    },
    opened(container) {
      if (container !== out.player && !holderOf(container)) open = container;
    },
    closed,
    deleted(guid) {
      for (const each of heldBy(guid)) if (out.runtime.item(each)?.container === guid) wait(each);
      holdings.delete(guid);
      waiting.delete(guid);
    },
    dropsBodyAt: (place) => dropsNonResidentBody && isOutside(place),
    mayHaveForgotten: ({ placedBy }) =>
      playerIsIndoors && !!placedBy && out.now.time - placedBy.moment.time >= forgetsAfterSeconds,
    nextDue() {
      if (waiting.size === 0) return Number.POSITIVE_INFINITY;
      const [since] = waiting.values();
      return (since as Moment).time + forgetsAfterSeconds;
    },
    forgetNext(at) {
      const [next] = waiting;
      if (!next) return;
      const [guid, { time, file, record }] = next;
      at({ time: time + forgetsAfterSeconds, file, record });
      forget(guid);
    },
  };
}
