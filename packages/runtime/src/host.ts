import type { Delta } from "@dreamscope/core";
import type { EntityDelta } from "./streams";

/** Whatever draws the world. */
export interface Host {
  /** Returns true to acknowledge. A teardown that gets false, or throws, is offered again later. */
  receive(delta: Delta): boolean;
}

interface HostLink {
  offer(delta: Delta): void;
  retry(): void;
  owed(): EntityDelta[];
}

const isTeardown = ({ edge }: EntityDelta): boolean => edge === "Withdrawn" || edge === "Deleted";

/** Keeps the teardowns that the host owes, by local ID, so that a late one cannot hit a newer entity. */
export function linkHost(
  host: Host | undefined,
  release: (localId: number) => void,
  onError: (error: unknown, delta: Delta) => void,
): HostLink {
  const owed = new Map<number, EntityDelta>();
  let frame: number | undefined;

  function acknowledges(delta: Delta): boolean {
    try {
      return host?.receive(delta) ?? true;
    } catch (error) {
      onError(error, delta);
      return false;
    }
  }

  function tearDown(delta: EntityDelta): void {
    owed.delete(delta.localId);
    if (!acknowledges(delta)) owed.set(delta.localId, delta);
    else if (delta.edge === "Deleted") release(delta.localId);
  }

  function retry(matches: (delta: EntityDelta) => boolean = () => true): void {
    for (const delta of [...owed.values()]) {
      if (owed.get(delta.localId) === delta && matches(delta)) tearDown(delta);
    }
  }

  return {
    offer(delta) {
      if (owed.size > 0) retry(({ guid }) => guid === delta.guid || frame !== delta.frame);
      frame = delta.frame;
      if (delta.type === "entity" && isTeardown(delta)) return tearDown(delta);
      // Back in the world, it is owed no withdrawal: a late one would take its picture away.
      if (delta.type === "entity" && delta.cell !== 0) owed.delete(delta.localId);
      acknowledges(delta);
    },
    retry: () => retry(),
    owed: () => [...owed.values()],
  };
}
