import type { Client, World } from "@dreamscope/core";
import type { Observation } from "./check";

/** A place where a client differs from retail on purpose, or a harmless habit of a server. Its findings are shown, but fail nothing. */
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

/** What the retail servers do in a healthy session, and the retail client takes in its stride. */
const RETAIL_HABITS = [
  [
    "retail-reordered",
    "Retail sends an object's positions out of order, in one datagram or in two. The gate keeps the newest.",
  ],
  [
    "retail-retransmitted",
    "A packet or a message that is sent again can hold a position that a newer one has overtaken.",
  ],
  [
    "retail-create-first",
    "A create holds an object's newest position, and can overtake updates that are on their way.",
  ],
  [
    "retail-arrival",
    "While the player is in portal space, retail sends updates of objects that it then finds to be out of sight.",
  ],
  [
    "retail-late-create",
    "Retail sends positions of a remote over 96 m away, and creates it only as it comes near.",
  ],
  [
    "retail-correction",
    "Retail now and then forces the player by under 2 m, where its own collision came out otherwise.",
  ],
] as const;

export type RetailHabit = (typeof RETAIL_HABITS)[number][0];

/** acdream's list of how it differs from retail says nothing of another client. */
export const concernsClient = (divergence: string | undefined, client: Client): boolean =>
  client === "acdream" || !ACDREAM_DIVERGENCES.some(([id]) => id === divergence);

/** These are narrower than a check and an entity, so the check itself says which cases are theirs. */
export const BUILT_IN_REGISTER: Register = [...ACDREAM_DIVERGENCES, ...RETAIL_HABITS].map(([id, reason]) => ({
  id,
  reason,
  builtIn: true,
  explains: (_check, observation) => observation.divergence === id,
}));
