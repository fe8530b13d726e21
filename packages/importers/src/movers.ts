import { type Draft, enforceLimit, type Guid, toGuid } from "@dreamscope/core";

/** acdream numbers its own entities from here, and the local player is the first. */
export const NAMELESS_PLAYER: Guid = toGuid(1_000_000);
/** Below that range, so it is never a real entity's number. */
export const NAMELESS_OTHER: Guid = toGuid(999_999);

/** Server GUIDs start here. Collision probes print the client's own entity number, which is lower. */
const FIRST_SERVER_GUID = 0x50000000;

/** The entities that a log or a resolve capture speaks of, none of which it ever creates. */
export class Movers {
  private readonly met = new Set<Guid>();
  private player: Guid | undefined;

  /** The events that must come before the mover's first. */
  introduce(guid: Guid, isPlayer = false): Draft[] {
    const drafts: Draft[] = [];
    if (!this.met.has(guid)) {
      enforceLimit("entities", this.met.add(guid).size);
      const madeUp = guid < FIRST_SERVER_GUID;
      drafts.push({
        type: "identity",
        guid,
        ...(isPlayer && { kind: "player" }),
        ...(madeUp && { placeholder: "made-up-guid" }),
      });
    }
    if (isPlayer && this.player !== guid) {
      this.player = guid;
      drafts.push({ type: "player", guid });
    }
    return drafts;
  }
}
