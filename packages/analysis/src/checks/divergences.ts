import type { World } from "@dreamscope/core";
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
  ["AP-87", "A near packet snaps, and is not queued, if the body is over 4 m from it or will not be ticked."],
  ["AP-135", "An airborne packet records its cell, position and time. Retail does nothing with it."],
  ["AP-137", "A packet classified null or rejected is caught up. Retail always has a player."],
  ["AP-138", "After a stored placement, the body's own cell may still be the one that it left."],
  ["AP-141", "A projectile's leash is never armed or re-anchored."],
  ["317", "A position packet's velocity is applied. Retail's move routine never reads it."],
] as const;

/** These are narrower than a check and an entity, so the check itself says which cases are theirs. */
export const BUILT_IN_REGISTER: Register = ACDREAM_DIVERGENCES.map(([id, reason]) => ({
  id,
  reason,
  builtIn: true,
  explains: (_check, observation) => observation.divergence === id,
}));
