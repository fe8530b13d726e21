import type { Client, World } from "@dreamscope/core";
import type { Observation } from "./check";

/** A place where a client differs from retail on purpose. Its findings are shown, but fail nothing. */
export interface KnownDivergence {
  readonly id: string;
  readonly reason: string;
  readonly builtIn: boolean;
  explains(check: string, observation: Observation, world: World): boolean;
}

export type Register = readonly KnownDivergence[];

const ACDREAM_DIVERGENCES = [
  [
    "AP-87",
    "acdream skips the queue and snaps when a near target is more than 4 m off, or no tick would move the body.",
  ],
  ["AP-135", "acdream notes the cell, place and time of a mid-air packet, which retail ignores."],
  [
    "AP-137",
    "acdream catches up a packet that it cannot classify, or rejects. Retail is never without a player to measure from.",
  ],
  ["AP-138", "A placement that is only stored can leave the body in the cell that it came from."],
  ["AP-141", "acdream gives projectiles no leash, and moves no anchor of theirs."],
  ["317", "acdream takes the velocity that a position packet carries, which retail leaves unread."],
] as const;

/** acdream's list of how it differs from retail says nothing of another client. */
export const concernsClient = (divergence: string | undefined, client: Client): boolean =>
  client === "acdream" || !ACDREAM_DIVERGENCES.some(([id]) => id === divergence);

/** These are narrower than a check and an entity, so the check itself says which cases are theirs. */
export const BUILT_IN_REGISTER: Register = ACDREAM_DIVERGENCES.map(([id, reason]) => ({
  id,
  reason,
  builtIn: true,
  explains: (_check, observation) => observation.divergence === id,
}));
